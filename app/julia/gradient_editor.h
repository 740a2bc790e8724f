#pragma once

#include "app/shell/inspector.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

// A fractal's palette as a bar, with a handle for each colour.
class GradientEditor {
 public:
  void show(Workspace& workspace);

 private:
  // These return true if they changed the ramp.
  bool handles(picture::Ramp& ramp, Box bar);
  bool chosen_stop(picture::Ramp& ramp) const;

  std::size_t chosen_ = 0;
};

}  // namespace phasor::ui
