#pragma once

#include <memory>

#include "app/shell/names.h"
#include "app/waves/cell_check.h"

namespace phasor::ui {

// The Detail slider, and the button that repeats the run at half the cell.
class DetailControls {
 public:
  explicit DetailControls(const BackendChoice& backend) : backend_(backend) {}

  void show(Workspace& workspace, const WaveReport& report);

 private:
  void show_check(Workspace& workspace);

  const BackendChoice& backend_;
  std::unique_ptr<engine::CellCheck> check_;
};

}  // namespace phasor::ui
