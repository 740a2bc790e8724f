#pragma once

#include <string>
#include <string_view>
#include <vector>

// The headers of NVIDIA's CUDA Toolkit that NVRTC can read.
namespace phasor::lab {

bool is_toolkit_header(std::string_view name);

// Those beside the program come first, and then an installed toolkit's.
std::vector<std::string> toolkit_folders();

// Lines to go before the source, for what it uses without a header that the lab reads. They take the place of
// <limits>, <cub/cub.cuh> and others that are for the host too.
std::string implied_includes(std::string_view device_source, std::string_view whole_source);

// Some headers define int64_t themselves, and not as Linux does.
bool uses_cccl(std::string_view source);

}  // namespace phasor::lab
