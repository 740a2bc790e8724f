#pragma once

#include "sim/core/task.h"
#include "sim/waves3d/solver/run.h"

namespace phasor::waves3d {

struct Outcome {
  waves::Readings readings;
  bool settled = true;
  std::vector<std::string> warnings{};
  double seconds = 0;
};

// Goes on for the scene's duration, or else until its readings are final. The run must outlive the task.
Task<Outcome> finishing(Run& run);
inline Outcome finish(Run& run) { return finishing(run).finish(); }
// Why values are missing, a sentence for each monitor that lacks some.
std::vector<std::string> problems_in(const waves::Readings& readings);

}  // namespace phasor::waves3d
