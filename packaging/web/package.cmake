# Links the program for a page, and defines `site`, which is site/ and page.html, and `packages`, which is the zip.
set(licences "${PROJECT_BINARY_DIR}/licences")
include(packaging/notices.cmake)
note_cross_libraries()
note_package("${PHASOR_CROSS_TOOLS}" fast_float)
foreach(part . system/lib/compiler-rt system/lib/libc/musl system/lib/libcxx)
  cmake_path(GET part FILENAME name)
  string(REPLACE . emscripten name ${name})
  file(GLOB texts "${EMSCRIPTEN_ROOT_PATH}/${part}/LICENSE*" "${EMSCRIPTEN_ROOT_PATH}/${part}/COPYRIGHT")
  note(${name} "of Emscripten ${EMSCRIPTEN_VERSION}" "see its text" "https://emscripten.org" ${texts})
endforeach()

# One text, which the program carries too, so that a page that is mailed alone has it.
file(READ LICENSE all)
file(READ "${licences}/index.txt" index)
string(APPEND all "\nPhasor for the browser also holds these.\n\n${index}")
file(GLOB_RECURSE files RELATIVE "${licences}" "${licences}/*/*")
foreach(file IN LISTS files)
  file(READ "${licences}/${file}" text)
  string(APPEND all "\n======== ${file}\n\n${text}")
endforeach()
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/site/licences.txt" CONTENT "${all}")

# A first visit downloads all of it, and these layers need no speed.
foreach(layer scene shell waves_mode julia_mode lab_mode cli)
  target_compile_options(phasor_${layer} PRIVATE -Os)
endforeach()
target_link_options(phasor PRIVATE -O1 -pthread -fwasm-exceptions -fexperimental-library -Wno-pthreads-mem-growth
  "--embed-file=${PROJECT_BINARY_DIR}/site/licences.txt@/licences.txt"
  -sMODULARIZE -sEXPORT_NAME=createPhasor -sENVIRONMENT=web,worker -sEXPORTED_RUNTIME_METHODS=FS,callMain,HEAPF32 -sINVOKE_RUN=0
  -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0 -sPTHREAD_POOL_SIZE=Module.workers -sPTHREAD_POOL_SIZE_STRICT=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=1280MB -sSTACK_SIZE=2MB -sDEFAULT_PTHREAD_STACK_SIZE=1MB
  -sFULL_ES3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)

file(GLOB page CONFIGURE_DEPENDS web/*)
add_custom_command(OUTPUT page.html DEPENDS phasor ${page} packaging/web/make_site.py VERBATIM
  COMMAND python "${PROJECT_SOURCE_DIR}/packaging/web/make_site.py" "${PROJECT_BINARY_DIR}")
add_custom_target(site ALL DEPENDS page.html)

set(output "${PROJECT_SOURCE_DIR}/build-package")
add_custom_target(packages VERBATIM DEPENDS site WORKING_DIRECTORY site
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${output}"
  COMMAND sh -c "exec \"$0\" -E tar cf \"$1\" --format=zip *" "${CMAKE_COMMAND}" "${output}/phasor-${PROJECT_VERSION}-web.zip")
