#pragma once

#include "app/ui/orders.h"
#include "app/ui/widgets.h"

namespace phasor::ui {

// The monitors' plots, side by side.
void plots(Box box, const WaveReport& report);

}  // namespace phasor::ui
