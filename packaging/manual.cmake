# Installs the manual in the folder `documents`.
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION "${documents}")
install(FILES third_party/NOTICES.md DESTINATION "${documents}/third_party")
install(DIRECTORY docs DESTINATION "${documents}")
install(DIRECTORY assets/kernels assets/lessons assets/scenes assets/thumbnails DESTINATION "${documents}/assets"
  PATTERN ".*" EXCLUDE PATTERN "*.sh" EXCLUDE)
