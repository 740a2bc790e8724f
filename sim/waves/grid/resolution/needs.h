#pragma once

#include <string>

#include "sim/waves/model/scene.h"

namespace phasor::waves {

// The cell that some part of a scene calls for.
struct Need {
  double cell = HUGE_VAL;
  std::string what{};     // as in "the skin depth of gold, 24 nm"
  bool decisive = false;  // on much coarser cells, readings mean nothing
};

// The finest that any skin, film, rod, slit or gap calls for, of those that have no model on cells of that size.
Need finest_need(const Scene& scene, double cell);

// The cell on which a wave keeps its phase through every object.
double cell_for_phase(const Scene& scene);

}  // namespace phasor::waves
