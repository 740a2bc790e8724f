# What `cmake --install` installs. With PHASOR_BUNDLE, that includes the libraries of a conda prefix, and CPack makes
# an archive that runs from any folder.
include(GNUInstallDirs)
set(documents "${CMAKE_INSTALL_DATADIR}/doc/phasor")
install(FILES assets/desktop/phasor.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES assets/desktop/phasor.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
include(packaging/manual.cmake)
phasor_install_toolkit_headers("${CMAKE_INSTALL_DATADIR}/phasor/include")

if(NOT PHASOR_BUNDLE)
  set_target_properties(phasor PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS phasor)
  return()
endif()

list(GET CMAKE_PREFIX_PATH 0 prefix)
install(TARGETS phasor)
install(PROGRAMS packaging/linux/add-to-menu.sh DESTINATION .)
install(FILES build-web/page.html DESTINATION "${CMAKE_INSTALL_DATADIR}/phasor")
install(FILES build-web/site/licences.txt DESTINATION "${documents}/licences" RENAME page.html.txt)
# Conda's compiler adds its own folder to this, which bundle.cmake takes out again.
set(search "$ORIGIN/../lib:/usr/lib/x86_64-linux-gnu:/usr/lib64:$ORIGIN/../lib/headless")
set_target_properties(phasor PROPERTIES INSTALL_RPATH "${search}")
install(CODE "set(prefix [[${prefix}]])\nset(program [[$<TARGET_FILE:phasor>]])\nset(search [[${search}]])")
install(CODE "set(objdump [[${CMAKE_OBJDUMP}]])\nset(PHASOR_SOURCES [[${PHASOR_LICENCE_SOURCES}]])")
install(CODE "set(PHASOR_LICENCE_PACKAGES [[${PHASOR_LICENCE_PACKAGES}]])")
install(SCRIPT packaging/linux/bundle.cmake)

set(CPACK_GENERATOR TXZ)
set(CPACK_THREADS 0)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME "phasor-${PROJECT_VERSION}-linux-x86_64")
include(CPack)
