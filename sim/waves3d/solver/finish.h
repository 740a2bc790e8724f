#pragma once

#include "sim/waves3d/solver/run.h"

namespace phasor::waves3d {

struct Outcome {
  waves::Readings readings;
  bool settled = true;
  std::vector<std::string> warnings{};
  double seconds = 0;
};

// Goes on for the scene's duration, or else until its readings are final. `watch` is given the share of the usual time
// that has passed, which may exceed 1.
Outcome finish(Run& run, const std::function<void(double)>& watch = {});
// Why values are missing, a sentence for each monitor that lacks some.
std::vector<std::string> problems_in(const waves::Readings& readings);

}  // namespace phasor::waves3d
