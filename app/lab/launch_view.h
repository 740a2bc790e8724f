#pragma once

#include "app/lab/workbench.h"

namespace phasor::ui {

// The grid, its blocks, their warps and their threads, drawn over one of the arrays.
class LaunchView {
 public:
  // It fills the rest of the current window. `trace` and `result` count only if they are of this plan.
  void show(const lab::Plan& plan, const lab::Trace* trace, const lab::Result* result);

 private:
  std::string array_;  // the one that the user has chosen
  double left_ = 0;    // the first column and row in view
  double top_ = 0;
  double layer_ = 0;
};

}  // namespace phasor::ui
