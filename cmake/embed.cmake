# phasor_embed(TARGET FUNCTION FILE...) compiles the files into TARGET and defines
#   std::span<const phasor::EmbeddedFile> phasor::FUNCTION()
# which gives each file's name, without folder or extension, and its bytes, in order.
function(phasor_embed target function)
  set(assembly "")
  set(declarations "")
  set(entries "")
  set(paths "")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file OUTPUT_VARIABLE path)
    cmake_path(GET file STEM stem)
    string(MAKE_C_IDENTIFIER "phasor_${function}_${stem}" symbol)
    string(APPEND assembly ".balign 16\n${symbol}: .incbin \"${path}\"\n${symbol}_end: .byte 0\n")
    string(APPEND declarations "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "    {\"${stem}\", {${symbol}, ${symbol}_end}},\n")
    list(APPEND paths "${path}")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "sim/core/embedded.h"
asm(R"(.pushsection .rodata
@assembly@.popsection)");
@declarations@
namespace phasor {
std::span<const EmbeddedFile> @function@() {
  static const EmbeddedFile files[]{
@entries@  };
  return files;
}
}
]])
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}")
  target_sources(${target} PRIVATE "${source}")
endfunction()
