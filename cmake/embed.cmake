# phasor_embed(TARGET FUNCTION FILE...) compiles the files into TARGET and defines
#   std::span<const phasor::EmbeddedFile> phasor::FUNCTION()
# which gives each file's name, without folder or extension, and its bytes, in order.
function(phasor_embed target function)
  set(declarations "")
  set(entries "")
  set(paths "")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file OUTPUT_VARIABLE path)
    cmake_path(GET file STEM stem)
    string(MAKE_C_IDENTIFIER "phasor_${function}_${stem}" symbol)
    # Older compilers lack #embed, and only ELF has this way round it.
    if(CMAKE_CROSSCOMPILING)
      string(APPEND declarations "alignas(16) static const unsigned char ${symbol}_bytes[]{\n#embed \"${path}\" suffix(,)\n0};\n"
        "static const char *const ${symbol} = reinterpret_cast<const char*>(${symbol}_bytes),\n"
        "  *const ${symbol}_end = ${symbol} + sizeof ${symbol}_bytes - 1;\n")
    else()
      string(APPEND declarations "asm(R\"(.pushsection .rodata\n.balign 16\n${symbol}: .incbin \"${path}\"\n"
        "${symbol}_end: .byte 0\n.popsection)\");\nextern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    endif()
    string(APPEND entries "    {\"${stem}\", {${symbol}, ${symbol}_end}},\n")
    list(APPEND paths "${path}")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "sim/core/embedded.h"
@declarations@
namespace phasor {
std::span<const EmbeddedFile> @function@() {
  static const EmbeddedFile files[]{
@entries@  };
  return files;
}
}
]])
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}" COMPILE_OPTIONS -w
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE "${source}")
endfunction()
