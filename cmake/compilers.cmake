# Turns on CUDA where it can be had, and defines phasor_options: the flags for all of our own code.

set(PHASOR_WITH_CUDA OFF)
if(EMSCRIPTEN)
  set(PHASOR_CUDA OFF)
  # One program serves with threads and without.
  add_compile_options(-msimd128 -pthread -fwasm-exceptions $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
endif()
if(PHASOR_CUDA)
  find_program(CMAKE_CUDA_COMPILER NAMES "$ENV{CUDACXX}" nvcc PATHS /usr/local/cuda/bin)
endif()
if(PHASOR_CUDA AND CMAKE_CUDA_COMPILER)
  set(PHASOR_WITH_CUDA ON)
  cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH cuda_tools)
  find_path(PHASOR_CUDA_INCLUDE cuda.h REQUIRED HINTS "${cuda_tools}/.." PATH_SUFFIXES include targets/x86_64-linux/include)
  # Compute 7.5 with its PTX runs on every card that CUDA 13 supports; the driver compiles it on first use.
  set(CMAKE_CUDA_ARCHITECTURES "$ENV{CUDAARCHS}" CACHE STRING "GPU architectures; 75 if this is empty")
  set(PHASOR_KERNEL_OPTIONS "$ENV{PHASOR_KERNEL_OPTIONS}" CACHE STRING "More options of nvcc for the built-in kernels")
  set(PHASOR_GPU_TARGETS -arch=sm_75)
  if(CMAKE_CUDA_ARCHITECTURES)
    set(PHASOR_GPU_TARGETS ${CMAKE_CUDA_ARCHITECTURES})
    list(TRANSFORM PHASOR_GPU_TARGETS REPLACE "^(native|all|all-major)$" "-arch=\\1")
    list(TRANSFORM PHASOR_GPU_TARGETS REPLACE "^([0-9]+)-real$" "-gencode=arch=compute_\\1,code=sm_\\1")
    list(TRANSFORM PHASOR_GPU_TARGETS REPLACE "^([0-9]+)-virtual$" "-gencode=arch=compute_\\1,code=compute_\\1")
    list(TRANSFORM PHASOR_GPU_TARGETS REPLACE "^([0-9]+)$" "-gencode=arch=compute_\\1,code=[sm_\\1,compute_\\1]")
  endif()
endif()
message(STATUS "CUDA back end: ${PHASOR_WITH_CUDA}")

add_library(phasor_options INTERFACE)
target_include_directories(phasor_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(phasor_options INTERFACE PHASOR_WITH_CUDA=$<BOOL:${PHASOR_WITH_CUDA}>)
if(PHASOR_WITH_CUDA)
  target_include_directories(phasor_options SYSTEM INTERFACE "${PHASOR_CUDA_INCLUDE}")
endif()
# Contraction is off so that every kernel rounds alike: fused operations are written out.
target_compile_options(phasor_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)

# phasor_nvcc(OUTPUT SOURCE OPTION...) compiles device code alone, so any compiler can build the rest.
function(phasor_nvcc output source)
  add_custom_command(OUTPUT "${output}" DEPENDS "${source}" DEPFILE "${output}.d" COMMAND_EXPAND_LISTS VERBATIM
    COMMAND "${CMAKE_CUDA_COMPILER}" ${ARGN} -std=c++20 --expt-relaxed-constexpr -I "${PROJECT_SOURCE_DIR}"
      "$<$<BOOL:${CMAKE_CUDA_HOST_COMPILER}>:-ccbin=${CMAKE_CUDA_HOST_COMPILER}>"
      "$<$<BOOL:${PHASOR_WERROR}>:--Werror=all-warnings>" -MD -MF "${output}.d" -o "${output}" "${source}")
endfunction()

# phasor_fatbins(TARGET FUNCTION SOURCE...) embeds a fatbin of each .cu file. The GPU flushes denormals, as the CPU must.
function(phasor_fatbins target function)
  if(NOT PHASOR_WITH_CUDA)
    return()
  endif()
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${function}")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source STEM stem)
    set(fatbin "${CMAKE_CURRENT_BINARY_DIR}/${function}/${stem}.fatbin")
    phasor_nvcc("${fatbin}" "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -fatbin ${PHASOR_GPU_TARGETS} --fmad=false --ftz=true
      -DNDEBUG -DPHASOR_WITH_CUDA=1 ${PHASOR_KERNEL_OPTIONS})
    list(APPEND fatbins "${fatbin}")
    if(stem STREQUAL operations) # see for_each.cuh
      target_sources(${target} PRIVATE ${source})
      set_source_files_properties(${source} PROPERTIES LANGUAGE CXX)
    endif()
  endforeach()
  phasor_embed(${target} ${function} ${fatbins})
endfunction()
