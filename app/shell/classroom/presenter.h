#pragma once

#include <optional>
#include <vector>

#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

// Presenter mode: its menu, its few buttons, and what is drawn for the class to follow.
class Presenter {
 public:
  [[nodiscard]] bool is_on() const { return on_; }
  [[nodiscard]] std::optional<std::size_t> display() const { return display_; }
  void start() { on_ = true; }
  void stop() {
    on_ = pen = false;
    wipe();
  }
  void wipe() { strokes_.clear(); }

  // The contents of the top bar's menu. Returns true if the user wants only the full screen.
  bool menu(bool& light);
  // Into the current pane.
  void pen_buttons();
  // The pen draws within `board`.
  void draw_marks(Box board, bool recording);

  bool pen = false;
  bool highlight = true;

 private:
  bool on_ = false;
  std::optional<std::size_t> display_;
  std::vector<std::vector<ImVec2>> strokes_;  // in shares of the window
};

}  // namespace phasor::ui
