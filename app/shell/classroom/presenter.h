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
  [[nodiscard]] bool is_embedded() const { return embedded_; }
  void start() { on_ = true; }
  // For good, within another page: only the picture, its sliders and its cards are shown.
  void embed() { on_ = embedded_ = true; }
  void stop() {
    on_ = embedded_;
    pen = false;
    wipe();
  }
  void wipe() { strokes_.clear(); }

  // The contents of the top bar's menu. Returns true if the user wants only the full screen.
  bool menu(bool& light);
  // Into the current pane.
  void pen_buttons();
  // The pen draws within `board`.
  void draw_marks(Box board, bool recording, bool photographed);

  bool pen = false;
  bool highlight = true;

 private:
  bool on_ = false;
  bool embedded_ = false;
  std::optional<std::size_t> display_;
  std::vector<std::vector<ImVec2>> strokes_;  // in shares of the window
};

}  // namespace phasor::ui
