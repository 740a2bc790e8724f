#pragma once

#include "app/engine/reading_sweep.h"
#include "app/scene/editing/workspace.h"

namespace phasor::ui {

// Keeps the plot of a reading against a slider in step with the scene.
class LiveSweep {
 public:
  // Once a frame. While the user is `holding` something, the old curve stays.
  void follow(edit::Workspace& workspace, Backend backend, bool holding);

  // Null if the scene asks for none.
  [[nodiscard]] const std::shared_ptr<const figure::Plot>& plot() const { return plot_; }
  [[nodiscard]] std::vector<std::string> readings() const {
    return sweep_ ? sweep_->readings() : std::vector<std::string>();
  }
  [[nodiscard]] bool is_busy() const { return is_busy_; }

 private:
  std::shared_ptr<const document::Setup> seen_;
  document::Node swept_;  // all of the scene that the curve depends on
  std::unique_ptr<engine::ReadingSweep> sweep_;
  std::shared_ptr<const figure::Plot> plot_;
  bool is_busy_ = false;
};

}  // namespace phasor::ui
