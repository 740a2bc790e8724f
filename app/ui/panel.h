#pragma once

#include "app/ui/orders.h"
#include "app/ui/widgets.h"
#include "app/ui/workspace.h"

namespace phasor::ui {

// The right-hand panel: title, top sliders, and then the tab's own controls.
void side_panel(Box box, Workspace& workspace, const Report& report);

void wave_controls(Workspace& workspace, const WaveReport& report);
// Each check, measured beside its theory.
void check_cards(Workspace& workspace, const WaveReport& report);
void julia_controls(Workspace& workspace);

}  // namespace phasor::ui
