#pragma once

#include "sim/waves/solver/finish.h"

// How far readings depend on the cell.
namespace phasor::waves {

struct Movement {
  std::string monitor;
  double share = 0;        // the most that its reading moved; NaN if the two have nothing to compare
  bool is_single = false;  // it is a number for each tone, and no curve
};

// For each monitor that converges, from one run of a scene to another on finer cells.
std::vector<Movement> movements(const Run& coarse_run, const Run& fine_run);

// Finishes a scene. If it names no cell, it is also run on coarser ones, which tells the error that is left, and then
// on finer ones for as long as that is too large and they are affordable. The scene's detail divides the cell found so.
FinishedRun converge(Processor& processor, const Scene& scene, const RunWatcher& watcher = {});

}  // namespace phasor::waves
