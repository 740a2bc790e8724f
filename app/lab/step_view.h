#pragma once

#include "app/lab/workbench.h"

namespace phasor::ui {

// One warp, a line at a time: which of its lanes are active, and what they read and write.
class StepView {
 public:
  // It fills the rest of the current window, and asks the workbench for the recording that it needs.
  void show(lab::Workbench& bench);
  void move(const lab::Workbench& bench, int steps);
  // Zero if there is no step to show.
  static int line(const lab::Workbench& bench);

 private:
  void choose_warp(const lab::Workbench& bench);
  void step_controls(lab::Recording& recording);

  std::int64_t block_ = 0;
  int warp_ = 0;
  double step_ = 0;
};

}  // namespace phasor::ui
