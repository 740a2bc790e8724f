# Runs at install time: copies the libraries that `program` takes from the conda `prefix`, and their licences.
set(root "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")

# The system's own GL and X11 come first. Ours only let the commands start on a server that has none.
file(RPATH_SET FILE "${root}/bin/phasor" NEW_RPATH "${search}")

# These are opened by name. Dear ImGui links an SDL2 shim, which aborts at start without SDL3.
file(GLOB opened "${prefix}/lib/libSDL3.so.[0-9]" "${prefix}/lib/libnvrtc.so.13" "${prefix}/lib/libnvrtc-builtins.so.13.[0-9]")

# Every library is looked for in the prefix alone. CMake's own search asks the host first, whose libraries need others.
set(unread "${program}" ${opened})
list(TRANSFORM opened REPLACE ".*/" "" OUTPUT_VARIABLE names)
while(unread)
  list(POP_FRONT unread file)
  execute_process(COMMAND "${objdump}" -p "${file}" OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "NEEDED +[^\n]+" needed "${headers}")
  list(TRANSFORM needed REPLACE "NEEDED +" "")
  list(FILTER needed EXCLUDE REGEX "^(ld-linux|lib(c|m|dl|rt|pthread|resolv)\\.so)")
  list(REMOVE_ITEM needed ${names} "")
  foreach(name IN LISTS needed)
    if(NOT EXISTS "${prefix}/lib/${name}")
      message(FATAL_ERROR "${file} needs ${name}, which is not in ${prefix}/lib")
    endif()
    list(APPEND names "${name}")
    list(APPEND unread "${prefix}/lib/${name}")
  endforeach()
endwhile()

foreach(name IN LISTS names)
  set(folder "${root}/lib")
  if(name MATCHES "^lib(GL|EGL|OpenGL|X|xcb|xkb|wayland|ffi)")
    string(APPEND folder "/headless")
  endif()
  file(MAKE_DIRECTORY "${folder}")
  file(COPY_FILE "${prefix}/lib/${name}" "${folder}/${name}")
endforeach()

# The packages that own those, and those that are compiled in.
list(JOIN names "|" names)
string(REPLACE "+" "\\+" names "${names}")
set(compiled_in "^(cli11|cuda-cccl_linux-64|cuda-cudart-dev_linux-64|eigen|font-ttf-.*|glad|glm|nlohmann_json|tomlplusplus)$")
include("${CMAKE_CURRENT_LIST_DIR}/../notices.cmake")
set(licences "${root}/share/doc/phasor/licences")
note_source(miniaudio "MIT-0, in a package under MIT" LICENSE)
file(GLOB records "${prefix}/conda-meta/*.json")
foreach(record IN LISTS records)
  file(READ "${record}" json)
  string(JSON package GET "${json}" name)
  if(package STREQUAL libfreetype6)
    note_package("${PHASOR_LICENCE_PACKAGES}" freetype)
  elseif(package MATCHES "${compiled_in}" OR json MATCHES "\"lib/(${names})\"")
    note_package("${prefix}" "${package}")
  endif()
endforeach()
