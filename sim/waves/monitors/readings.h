#pragma once

#include <vector>

#include "sim/waves/monitors/curve.h"
#include "sim/waves/solver/run.h"

namespace phasor::waves {

// The monitor's curves as they stand. The first has the monitor's own name, and any other adds a dot and a word.
std::vector<Curve> read_monitor(const Run& run, const Monitor& monitor);

// For each of the scene's monitors.
using Readings = std::vector<std::vector<Curve>>;
Readings read_monitors(const Run& run);

using Amplitudes = std::vector<Harmonics::Amplitudes>;
// By frequency. Each group of incoherent sources has all of the pieces in turn, so that their powers add.
std::vector<Amplitudes> amplitudes_of(const Run& run, int monitor_id, bool of_reference);

// Leaves a monitor's curves without values.
void drop_values(const Monitor& monitor, std::vector<Curve>& curves);
// Why values are missing, a sentence for each monitor that lacks some.
std::vector<std::string> problems_in(const Scene& scene, const Readings& readings);

// The numbers by which a run's readings are judged. A scene has the same ones on any grid, but for resonances that
// only one grid finds.
std::vector<Metrics> metrics_of(const Run& run);

}  // namespace phasor::waves
