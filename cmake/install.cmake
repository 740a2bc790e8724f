# What `cmake --install` installs. With PHASOR_BUNDLE, that includes the libraries of a conda prefix, and CPack makes
# an archive that runs from any folder.
include(GNUInstallDirs)
set(documents "${CMAKE_INSTALL_DATADIR}/doc/phasor")
install(FILES assets/desktop/phasor.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES assets/desktop/phasor.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION "${documents}")
install(FILES third_party/NOTICES.md DESTINATION "${documents}/third_party")
install(DIRECTORY docs DESTINATION "${documents}")
install(DIRECTORY assets/kernels assets/lessons assets/scenes assets/thumbnails DESTINATION "${documents}/assets"
  PATTERN ".*" EXCLUDE PATTERN "*.sh" EXCLUDE)

if(NOT PHASOR_BUNDLE)
  set_target_properties(phasor PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS phasor)
  return()
endif()

list(GET CMAKE_PREFIX_PATH 0 prefix)
install(TARGETS phasor)
install(PROGRAMS cmake/add-to-menu.sh DESTINATION .)
# Conda's compiler adds its own folder to this, which bundle.cmake takes out again.
set(search "$ORIGIN/../lib:/usr/lib/x86_64-linux-gnu:/usr/lib64:$ORIGIN/../lib/headless")
set_target_properties(phasor PROPERTIES INSTALL_RPATH "${search}")
install(CODE "set(prefix [[${prefix}]])\nset(program [[$<TARGET_FILE:phasor>]])\nset(search [[${search}]])")
install(CODE "set(objdump [[${CMAKE_OBJDUMP}]])")
install(SCRIPT cmake/bundle.cmake)

set(CPACK_GENERATOR TXZ)
set(CPACK_THREADS 0)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME "phasor-${PROJECT_VERSION}-linux-x86_64")
include(CPack)
