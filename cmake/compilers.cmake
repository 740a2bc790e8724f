# Turns on CUDA where it can be had, and defines phasor_options: the flags for all of our own code.

set(PHASOR_WITH_CUDA OFF)
if(PHASOR_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    # Compute 7.5 with its PTX runs on every card that CUDA 13 supports; the driver compiles it on first use.
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
      set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "GPU architectures")
    endif()
    set(CMAKE_CUDA_STANDARD 20)
    set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
    enable_language(CUDA)
    find_package(CUDAToolkit REQUIRED)
    set(PHASOR_WITH_CUDA ON)
  endif()
endif()
message(STATUS "CUDA back end: ${PHASOR_WITH_CUDA}")

add_library(phasor_options INTERFACE)
target_include_directories(phasor_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(phasor_options INTERFACE PHASOR_WITH_CUDA=$<BOOL:${PHASOR_WITH_CUDA}>)
# Contraction is off so that every kernel rounds alike: fused operations are written out.
# The GPU flushes denormals because the CPU must.
target_compile_options(phasor_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers;-ffp-contract=off;-fno-math-errno>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--ftz=true;--expt-relaxed-constexpr;-lineinfo;-Xcompiler=-Wall,-Wextra>")
set(CMAKE_COMPILE_WARNING_AS_ERROR ${PHASOR_WERROR})

# phasor_unite(TARGET): with CMAKE_UNITY_BUILD, each folder's C++ is compiled as one file, so its templates are made once.
function(phasor_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}_" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# phasor_library(NAME SOURCES ... [CUDA_SOURCES ...] [LINK ...])
function(phasor_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;CUDA_SOURCES;LINK")
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC phasor_options ${ARG_LINK})
  if(PHASOR_WITH_CUDA AND ARG_CUDA_SOURCES)
    target_sources(${name} PRIVATE ${ARG_CUDA_SOURCES})
    target_link_libraries(${name} PUBLIC CUDA::cudart_static)
  endif()
  phasor_unite(${name})
endfunction()

# phasor_precompile(TARGET HEADER...): parsing the same headers for every file would be half of the build.
function(phasor_precompile target)
  foreach(header <algorithm> <complex> <filesystem> <functional> <map> <memory> <ranges> <thread> <fmt/format.h> ${ARGN})
    string(REPLACE ">" "$<ANGLE-R>" header "${header}")
    target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${header}>")
  endforeach()
endfunction()
