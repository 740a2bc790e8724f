# What the kernel lab needs beside its code.

# The lab finds the toolkit's headers beside the program.
if(PHASOR_WITH_CUDA)
  file(CREATE_LINK "${PHASOR_CUDA_INCLUDE}" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)
endif()

# phasor_install_toolkit_headers(FOLDER) installs those that may be passed on: CCCL, which is open source, and those in
# Attachment A of NVIDIA's licence. Cooperative groups and cuRAND are in neither.
function(phasor_install_toolkit_headers folder)
  if(NOT PHASOR_WITH_CUDA)
    return()
  endif()
  set(headers cuda_fp16.h cuda_fp16.hpp cuda_bf16.h cuda_bf16.hpp cuda_fp8.h cuda_fp8.hpp cuComplex.h device_types.h
    vector_functions.h vector_types.h)
  list(TRANSFORM headers PREPEND "${PHASOR_CUDA_INCLUDE}/")
  install(FILES ${headers} DESTINATION "${folder}")
  install(FILES "${PHASOR_CUDA_INCLUDE}/crt/host_defines.h" DESTINATION "${folder}/crt")
  install(DIRECTORY "${PHASOR_CUDA_INCLUDE}/cccl" DESTINATION "${folder}" OPTIONAL)
endfunction()

# phasor_compile_examples(TARGET NAME...) embeds their PTX, for a browser. Each is compiled as the editor shows it,
# without its heading, and under the name that the lab gives a source.
function(phasor_compile_examples target)
  set(files "")
  foreach(name IN LISTS ARGN)
    set(file "${PROJECT_SOURCE_DIR}/assets/${name}.cu")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" text)
    string(REGEX REPLACE "/// [^\n]*\n" "" text "${text}")
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    file(CONFIGURE OUTPUT "${stem}/kernel.cu" CONTENT "@text@" @ONLY)
    set(options -ptx -arch=compute_90 -include stdio.h)
    phasor_nvcc("${stem}.ptx" "${stem}/kernel.cu" ${options} --generate-line-info)
    phasor_nvcc("${stem}-debug.ptx" "${stem}/kernel.cu" ${options} --device-debug)
    list(APPEND files "${stem}.ptx" "${stem}-debug.ptx")
  endforeach()
  phasor_embed(${target} compiled_examples ${files})
endfunction()
