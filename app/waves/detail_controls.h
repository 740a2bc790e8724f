#pragma once

#include <memory>

#include "app/engine/cell_check.h"
#include "app/shell/mode.h"
#include "app/waves/wave_panels.h"

namespace phasor::ui {

// The Detail slider, and the button that repeats the run at half the cell.
class DetailControls {
 public:
  void show(Workspace& workspace, const WaveReport& report, const Services& services);
  [[nodiscard]] bool is_checking() const { return is_checking_; }

 private:
  using Check = engine::BackgroundJob<std::vector<engine::CellCheckRow>>;

  void show_check(edit::Notices& notices);

  std::shared_ptr<const document::Setup> checked_;
  std::unique_ptr<Check> check_;
  bool is_checking_ = false;
};

}  // namespace phasor::ui
