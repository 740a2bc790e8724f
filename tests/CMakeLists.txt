set(PHASOR_TEST_TOOLS "" CACHE PATH "The environment that has GoogleTest, Xvfb, xdotool and Mesa")
find_package(GTest REQUIRED HINTS "${PHASOR_TEST_TOOLS}")
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(FILTER sources EXCLUDE REGEX "^fuzz/")
add_executable(phasor_tests ${sources})
phasor_unite(phasor_tests)
target_link_libraries(phasor_tests PRIVATE phasor_app nlohmann_json::nlohmann_json GTest::gtest_main)
get_filename_component(cuda_tools "${CMAKE_CUDA_COMPILER}" DIRECTORY)
target_compile_definitions(phasor_tests PRIVATE PHASOR_TEST_TOOLS="${PHASOR_TEST_TOOLS}" PHASOR_SOURCE="${PROJECT_SOURCE_DIR}"
  PHASOR_CUDA_TOOLS="${cuda_tools}")
target_compile_options(phasor_tests PRIVATE $<$<CONFIG:Release>:-O0>)
phasor_precompile(phasor_tests <gtest/gtest.h> <random> <app/scene/document/setup.h>)
add_dependencies(phasor_tests phasor)
gtest_discover_tests(phasor_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
add_test(NAME Setup.FetchesAndChecksMicromamba COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/setup_test.sh")
add_test(NAME Package.TakesItsLibrariesFromThePrefixAlone
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/bundle_test.sh" "${CMAKE_COMMAND}" "${CMAKE_CXX_COMPILER}" "${CMAKE_OBJDUMP}")
