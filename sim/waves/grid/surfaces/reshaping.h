#pragma once

#include <vector>

#include "sim/waves/model/material.h"

namespace phasor::waves {

// What conductors do to one field. Its ε or μ becomes that times `size`, plus the loads, and its gain is multiplied by
// `open`.
struct Reshaping {
  struct Load {
    const Material* response = nullptr;  // from a Conductor
    double weight = 0;
  };

  double open = 1;
  double size = 1;
  std::vector<Load> loads{};
};

}  // namespace phasor::waves
