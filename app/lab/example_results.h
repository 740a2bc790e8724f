#pragma once

#include "sim/lab/kernel.h"
#include "sim/lab/launch.h"

namespace phasor::lab {

// What a launch should leave in its arrays.
struct Expected {
  std::vector<Array> arguments;
  double tolerance = 0;
  double strays = 0;  // the share of elements that rounding may send anywhere
};

// An example's, worked out by plain C++. Throws InputError.
Expected example_result(const std::string& name, const Kernel& kernel, const Launch& launch);

}  // namespace phasor::lab
