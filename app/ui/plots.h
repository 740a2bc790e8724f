#pragma once

#include "app/ui/orders.h"
#include "app/ui/widgets.h"

namespace phasor::ui {

// The monitors' plots, side by side. Returns a curve if the user has asked to save it.
const waves::Curve* plots(Box box, const Measurements& measured, bool show_theory);

}  // namespace phasor::ui
