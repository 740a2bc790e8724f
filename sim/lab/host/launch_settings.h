#pragma once

#include "sim/lab/host/value.h"
#include "sim/lab/kernel.h"

namespace phasor::lab::host {

// What is known of a launch, as a user would type it. If its arrays are too large for the lab, only its block.
std::vector<NamedText> settings_of(const Launch& launch, const Kernel& kernel);

}  // namespace phasor::lab::host
