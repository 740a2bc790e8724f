#pragma once

#include <optional>
#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

// Two faces that are arcs of circles, with its axis along x. Its middle is halfway between them.
struct Lens {
  static constexpr ShapeTraits kTraits{.is_round = true};
  static constexpr double kFlat = HUGE_VAL;
  double height = 0;
  double front = 0;  // the radius of the face towards −x; negative if it is concave
  double back = front;
  double depth = 0;         // along its axis; zero for the least that will do
  double focal_length = 0;  // if the faces are to follow from this

  bool operator==(const Lens&) const = default;
  [[nodiscard]] double distance(Vec2 point) const;
  [[nodiscard]] double thickness() const;
  [[nodiscard]] std::vector<Loop> outline() const;
  [[nodiscard]] double margin() const { return arc_bulge(height); }

  // How far a face of that radius stands out at the axis, from where it is at `y`.
  static double bulge(double radius, double y) {
    return y * y / (radius * (1 + std::sqrt(std::max(0.0, 1 - y * y / (radius * radius)))));
  }
  [[nodiscard]] double both_bulges() const { return bulge(front, height / 2) + bulge(back, height / 2); }
  // The lensmaker's formula with the thickness in it, for an index relative to what is round it.
  [[nodiscard]] double power(double index) const {
    return (index - 1) * (1 / front + 1 / back - (index - 1) * thickness() / (index * front * back));
  }
  // With two like faces that give it its focal length, if there are such.
  [[nodiscard]] std::optional<Lens> ground(double index) const;
};

}  // namespace phasor::waves
