add_executable(phasor_fuzz readers.cpp)
target_link_libraries(phasor_fuzz PRIVATE phasor_lab_mode)
target_link_options(phasor_fuzz PRIVATE -fsanitize=fuzzer)
