#pragma once

#include "app/shell/names.h"
#include "app/shell/widgets/widgets.h"
#include "app/waves/plot_axes.h"

namespace phasor::ui {

// The monitors' plots, side by side, with a second run's curves over them. Returns a curve if the user has asked to
// save it.
const waves::Curve* plots(Box box, const engine::WaveReport& report, const Workspace& workspace,
                          engine::PlotMemory& memory, bool brief);

}  // namespace phasor::ui
