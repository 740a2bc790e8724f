#pragma once

#include <memory>

#include "app/julia/julia_view.h"
#include "render/picture_texture.h"
#include "sim/picture/fractal_marks.h"

namespace phasor::ui {

// The marks over one of the two panes.
class MarkLayer {
 public:
  // Into the current window.
  void draw(Box box, const fractal::FractalScene& scene, const picture::Marks& marks, bool labelled);

  [[nodiscard]] const picture::MarkPainter& painter() const { return painter_; }

 private:
  void label_rays(const Plane& plane) const;

  picture::MarkPainter painter_;
  std::unique_ptr<render::PictureTexture> texture_;
};

}  // namespace phasor::ui
