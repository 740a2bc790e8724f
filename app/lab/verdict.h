#pragma once

#include <optional>
#include <string>

#include "sim/lab/launch.h"
#include "sim/lab/program.h"

namespace phasor::lab {

struct Verdict {
  bool agrees = false;
  std::string text;
};

// Works out an example's result on the CPU, and compares the GPU's with it. There is no verdict if `check` is empty.
std::optional<Verdict> verify(const std::string& check, const Kernel& kernel, const Launch& launch,
                              const Outcome& outcome);

}  // namespace phasor::lab
