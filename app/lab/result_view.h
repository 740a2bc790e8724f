#pragma once

#include <memory>

#include "app/lab/workbench.h"
#include "app/shell/widgets/widgets.h"
#include "render/picture_texture.h"

namespace phasor::ui {

// A launch's arrays: a picture if one is of uchar4 or has rows, and else a plot and a table.
class ResultView {
 public:
  // It fills the rest of the current window.
  void show(const std::shared_ptr<const lab::Result>& result);

 private:
  void paint(const lab::Array& array);
  void picture(const lab::Result& result, std::size_t argument);

  std::shared_ptr<const lab::Result> painted_;
  render::PictureTexture texture_{false};
  double range_ = 0;  // of a grid's colours
  bool as_numbers_ = false;
};

// The array that a launch is mainly for, if it has any.
std::optional<std::size_t> main_array(const lab::Plan& plan);

void timing_plot(const std::vector<lab::Timing>& timings);

}  // namespace phasor::ui
