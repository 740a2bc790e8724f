#pragma once

#include "sim/lab/host/value.h"
#include "sim/lab/kernel.h"

namespace phasor::lab::host {

struct LaunchSettings {
  std::vector<NamedText> settings;   // what is known, as a user would type it
  std::vector<std::string> remarks;  // a warning or a note wherever the lab cannot launch it as the host would
};

LaunchSettings settings_of(const Launch& launch, const Kernel& kernel);

}  // namespace phasor::lab::host
