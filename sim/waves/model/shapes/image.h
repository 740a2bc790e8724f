#pragma once

#include "sim/waves/model/figure.h"
#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

// The pixels of one colour in a drawing. Its outline is its frame.
struct ImageShape {
  static constexpr ShapeTraits kTraits{};
  Vec2 size{};
  SharedFigure figure{};  // in pixels

  bool operator==(const ImageShape&) const = default;
  [[nodiscard]] double distance(Vec2 point) const {
    return figure->distance(point * (figure->width() / size.x)) * (size.x / figure->width());
  }
  [[nodiscard]] double thickness() const { return figure->thickness() * size.x / figure->width(); }
  [[nodiscard]] std::vector<Loop> outline() const { return {box_outline(size)}; }
  static double margin() { return 0; }
};

}  // namespace phasor::waves
