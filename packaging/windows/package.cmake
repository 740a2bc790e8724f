# Makes phasor.exe a program of Windows, and defines `packages`: the zip and the installer.
enable_language(RC)
configure_file(packaging/windows/phasor.rc phasor.rc @ONLY)
add_library(phasor_resources OBJECT "${PROJECT_BINARY_DIR}/phasor.rc")
set_source_files_properties("${PROJECT_BINARY_DIR}/phasor.rc" PROPERTIES
  OBJECT_DEPENDS "${PROJECT_SOURCE_DIR}/packaging/windows/phasor.manifest")
target_sources(phasor PRIVATE packaging/windows/fast_gpu.cpp)
target_link_libraries(phasor PRIVATE phasor_resources)
set_target_properties(phasor PROPERTIES WIN32_EXECUTABLE ON)

add_executable(phasor_console packaging/windows/console.cpp)
target_link_libraries(phasor_console PRIVATE phasor_options phasor_resources)
set_target_properties(phasor_console PROPERTIES OUTPUT_NAME phasor SUFFIX .com)
add_dependencies(phasor phasor_console)

set(nvrtc nvrtc64_130_0.dll nvrtc-builtins64_130.dll)
list(TRANSFORM nvrtc PREPEND "${PHASOR_SOURCES}/nvrtc/nvidia/cu13/bin/x86_64/")
file(COPY ${nvrtc} DESTINATION "${PROJECT_BINARY_DIR}")

set(licences "${PROJECT_BINARY_DIR}/licences")
include(packaging/notices.cmake)
note_cross_libraries()
note_package("${PHASOR_HOST_TOOLS}" cuda-cccl_linux-64 cuda-cudart-dev_linux-64)
note_package("${PHASOR_CROSS_TOOLS}" libgcc-devel_win-64 libstdcxx-devel_win-64 mingw-w64-ucrt-x86_64-crt-git
  mingw-w64-ucrt-x86_64-headers-git mingw-w64-ucrt-x86_64-winpthreads-git)
note_source(glad MIT glad-0.1.36.dist-info/LICENSE)
note_source(glfw Zlib LICENSE.md)
note_source(nsis "Zlib and others, for the installer" usr/share/doc/nsis-common/copyright)
note_source(nvrtc "NVIDIA's licence" nvidia_cuda_nvrtc-13.0.88.dist-info/licenses/License.txt)

set(documents manual)
include(packaging/manual.cmake)
install(TARGETS phasor phasor_console DESTINATION .)
phasor_install_toolkit_headers(include)
install(FILES ${nvrtc} build-web/page.html DESTINATION .)
install(DIRECTORY "${licences}" DESTINATION ${documents})
install(FILES build-web/site/licences.txt DESTINATION ${documents}/licences RENAME page.html.txt)

set(name phasor-${PROJECT_VERSION}-windows)
set(output "${PROJECT_SOURCE_DIR}/build-package")
add_custom_target(packages VERBATIM DEPENDS phasor
  COMMAND "${CMAKE_COMMAND}" -E rm -rf stage
  COMMAND "${CMAKE_COMMAND}" --install . --prefix stage
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${output}"
  COMMAND sh -c "cd stage && exec \"$0\" -E tar cf \"$1\" --format=zip *" "${CMAKE_COMMAND}" "${output}/${name}-x86_64.zip"
  COMMAND "${CMAKE_COMMAND}" -P "${PROJECT_SOURCE_DIR}/packaging/windows/list_removals.cmake"
  # Only Debian's NSIS has the parts of a 64-bit installer.
  COMMAND "${CMAKE_COMMAND}" -E env "NSISDIR=${PHASOR_SOURCES}/nsis/usr/share/nsis" makensis -V2 -WX -NOCONFIG
    -DVERSION=${PROJECT_VERSION} "-DSTAGE=${PROJECT_BINARY_DIR}/stage" "-DOUTPUT=${output}/${name}-installer.exe"
    "${PROJECT_SOURCE_DIR}/packaging/windows/installer.nsi")
