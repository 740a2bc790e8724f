# Each folder of the source is a layer, with a target of its own. See docs/architecture.md.

# The folders under each platform/ that this build uses. Linux and Windows share `desktop`.
if(EMSCRIPTEN)
  set(PHASOR_PLATFORM web)
  set(PHASOR_PLATFORM_FOLDERS web)
else()
  string(TOLOWER "${CMAKE_SYSTEM_NAME}" PHASOR_PLATFORM)
  set(PHASOR_PLATFORM_FOLDERS "${PHASOR_PLATFORM}|desktop")
endif()

# phasor_sources(VARIABLE FOLDER) finds the C++ that this build can use: none under cuda/ if there is no CUDA, and
# under platform/ only that of this system.
function(phasor_sources variable folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.cpp")
  set(foreign ${sources})
  list(FILTER foreign INCLUDE REGEX "platform/.*/")
  list(FILTER foreign EXCLUDE REGEX "platform/(${PHASOR_PLATFORM_FOLDERS})/")
  list(REMOVE_ITEM sources ${foreign} "")
  if(NOT PHASOR_WITH_CUDA)
    list(FILTER sources EXCLUDE REGEX "(^|/)cuda/")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# phasor_unite(TARGET PATTERN): with CMAKE_UNITY_BUILD, the target's C++ is compiled as one file, so its headers are read
# and its templates made once. But each folder that matches the pattern is a file of its own.
function(phasor_unite target pattern)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    set(group all)
    if(folder MATCHES "${pattern}")
      string(MAKE_C_IDENTIFIER "${folder}_" group)
    endif()
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# phasor_precompile(TARGET HEADER...): parsing the same headers for every file would be half of the build.
function(phasor_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <complex> <filesystem> <functional> <map> <memory> <ranges> <thread> <fmt/format.h> ${ARGN})
endfunction()

# phasor_layer(NAME FOLDER [USES LAYER...] [LINK LIBRARY...]) makes the library phasor_NAME of all that is in the
# folder. The build fails if that includes a file of any layer but those that it uses, and those that they use.
function(phasor_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" "USES;LINK")
  set(target phasor_${name})
  phasor_sources(sources ${folder})
  add_library(${target} STATIC ${sources})
  phasor_unite(${target} "platform|cuda") # whose headers have macros
  list(TRANSFORM ARG_USES PREPEND phasor_)
  target_link_libraries(${target} PUBLIC phasor_options ${ARG_USES} ${ARG_LINK})

  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(RELATIVE_PATH visible "${PROJECT_SOURCE_DIR}" "${folder}")
  foreach(used IN LISTS ARG_USES)
    get_target_property(inherited ${used} PHASOR_VISIBLE)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(${target} PROPERTIES PHASOR_VISIBLE "${visible}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*")
  set(check "${PROJECT_SOURCE_DIR}/cmake/check_layer.cmake")
  add_custom_command(OUTPUT ${name}.checked DEPENDS ${files} "${check}" VERBATIM COMMENT "Checking the includes of ${name}"
    COMMAND "${CMAKE_COMMAND}" "-Dfolder=${folder}" "-Dvisible=${visible}" -P "${check}"
    COMMAND "${CMAKE_COMMAND}" -E touch ${name}.checked)
  target_sources(${target} PRIVATE ${name}.checked)
endfunction()
