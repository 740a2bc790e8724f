#pragma once

#include "app/ui/names.h"
#include "app/ui/widgets.h"

namespace phasor::ui {

// Pans and zooms the fractal under the pointer.
void julia_view(Box box, Workspace& workspace);

// Where a picture of the view `painted`, which filled the box, lies in the view `wanted`.
Box place_of_picture(Box box, const fractal::Scene& painted, const fractal::Scene& wanted);

void show_whole_set(Workspace& workspace);

}  // namespace phasor::ui
