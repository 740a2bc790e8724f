# Runs at install time: copies the libraries that `program` takes from the conda `prefix`, and their licences.
set(root "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")

if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()

# The system's own GL and X11 come first. Ours only let the commands start on a server that has none.
file(RPATH_SET FILE "${root}/bin/phasor" NEW_RPATH "${search}")

# These are opened by name. Dear ImGui links an SDL2 shim, which aborts at start without SDL3.
file(GLOB opened "${prefix}/lib/libSDL3.so.[0-9]" "${prefix}/lib/libnvrtc.so.13" "${prefix}/lib/libnvrtc-builtins.so.13.[0-9]")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" LIBRARIES ${opened} RESOLVED_DEPENDENCIES_VAR linked
  DIRECTORIES "${prefix}/lib" PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread|resolv)\\.so)"
  CONFLICTING_DEPENDENCIES_PREFIX twice)
list(TRANSFORM twice_FILENAMES PREPEND "${prefix}/lib/")

set(names "")
foreach(library IN LISTS opened linked twice_FILENAMES)
  cmake_path(GET library FILENAME name)
  set(folder "${root}/lib")
  if(name MATCHES "^lib(GL|EGL|OpenGL|X|xcb|xkb|wayland)")
    string(APPEND folder "/headless")
  endif()
  file(MAKE_DIRECTORY "${folder}")
  file(COPY_FILE "${prefix}/lib/${name}" "${folder}/${name}")
  list(APPEND names "${name}")
endforeach()

# The packages that own those, and those that are compiled in.
list(JOIN names "|" names)
string(REPLACE "+" "\\+" names "${names}")
set(compiled_in "^(cli11|cuda-cudart-static|eigen|font-ttf-.*|glm|nlohmann_json|tomlplusplus)$")
set(licences "${root}/share/doc/phasor/licences")
file(GLOB records "${prefix}/conda-meta/*.json")
foreach(record IN LISTS records)
  file(READ "${record}" json)
  string(JSON package GET "${json}" name)
  if(NOT package MATCHES "${compiled_in}" AND NOT json MATCHES "\"lib/(${names})\"")
    continue()
  endif()
  foreach(key version license extracted_package_dir)
    string(JSON ${key} GET "${json}" ${key})
  endforeach()
  if(NOT EXISTS "${extracted_package_dir}/info")
    message(FATAL_ERROR "The licence of ${package} is no longer in conda's cache; delete ${prefix} and try again")
  endif()
  file(GLOB texts "${extracted_package_dir}/info/licenses/*")
  file(COPY ${texts} DESTINATION "${licences}/${package}")
  string(APPEND index "${package} ${version}: ${license}\n")
endforeach()
file(WRITE "${licences}/index.txt" "${index}")
