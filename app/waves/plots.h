#pragma once

#include "app/waves/plot_axes.h"
#include "app/waves/wave_panels.h"

namespace phasor::ui {

// The monitors' plots, side by side, with a second run's curves over them. Returns a curve if the user has asked to
// save it.
const waves::Curve* plots(Box box, const WaveReport& report, bool shows_theory, PlotMemory& memory, bool brief);

}  // namespace phasor::ui
