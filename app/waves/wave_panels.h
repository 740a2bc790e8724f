#pragma once

#include "app/shell/panels/run_panels.h"

namespace phasor::ui {

void compare_controls(Workspace& workspace);
// The kinds of wave that an empty scene may be started as.
void start_controls(Workspace& workspace);
void rescale_control(Workspace& workspace);

}  // namespace phasor::ui
