#pragma once

#include "app/lab/code_editor.h"
#include "app/lab/workbench.h"

namespace phasor::ui {

// Why a kernel is slow: for one line at a time, pictures of a warp's lanes over the memory that they use.
class TrafficView {
 public:
  // It fills the rest of the current window.
  void show(const lab::Result& inspection);

  void choose(int line) { chosen_ = line; }
  // That which the user has chosen, or else the most wasteful.
  [[nodiscard]] int line(const lab::Traffic& traffic) const;
  // To go beside the source.
  static std::vector<CodeMarks::Note> notes(const lab::Traffic& traffic);

 private:
  int chosen_ = 0;
};

}  // namespace phasor::ui
