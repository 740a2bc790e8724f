#pragma once

#include "app/lab/settings.h"

namespace phasor::cli {

// Adds the values of --arg: those written NAME=VALUE, and the rest to the kernel's other parameters in turn. Throws
// InputError.
void add_arguments(const std::vector<std::string>& arguments, const lab::Kernel& kernel, lab::Settings& settings);

}  // namespace phasor::cli
