#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/core/task.h"
#include "sim/waves/monitors/readings.h"

namespace phasor::waves {

// Is told how a run is going. Returns false to stop it.
struct RunProgress {
  std::int64_t step = 0;
  std::int64_t usual = 0;  // steps, if nothing rings
  std::int64_t bound = 0;
};
using RunWatcher = std::function<bool(const Run& run, RunProgress progress)>;

// A run that has ended, with its readings.
struct FinishedRun {
  std::unique_ptr<Run> run;
  Readings readings{};
  bool settled = false;
  std::vector<std::string> warnings{};
  double seconds = 0;  // of stepping
};

// True if some reading is not final until the run has settled.
bool awaits_settling(const Scene& scene);

// The most steps that finish() takes.
std::int64_t step_bound(const Scene& scene, const Grid& grid);

// Runs for the scene's duration if that is given. If not, it runs until the readings are final; those that are not by
// step_bound(), or by the time `latest`, have no values.
FinishedRun finish(Processor& processor, const Scene& scene, const RunWatcher& watcher = {}, double latest = HUGE_VAL);
// The same, `batch` steps at a time.
Task<FinishedRun> finishing(Processor& processor, Scene scene, RunWatcher watcher, double latest, int batch);

}  // namespace phasor::waves
