#pragma once

#include <array>
#include <optional>

#include "sim/waves/model/formulas.h"

// A permittivity that depends on the direction of E within the plane.
namespace phasor::waves {

// A symmetric 2 × 2 matrix.
struct Tensor {
  double xx = 0;
  double xy = 0;
  double yy = 0;

  // With those values along a direction and across it.
  static Tensor about(Vec2 way, double along, double across) {
    return {along * way.x * way.x + across * way.y * way.y, (along - across) * way.x * way.y,
            along * way.y * way.y + across * way.x * way.x};
  }
  [[nodiscard]] double between(Vec2 a, Vec2 b) const {
    return xx * a.x * b.x + xy * (a.x * b.y + a.y * b.x) + yy * a.y * b.y;
  }
  [[nodiscard]] double along(Vec2 way) const { return between(way, way); }
};

struct PrincipalValues {
  std::array<double, 2> epsilon{1, 1};
  Vec2 axis{1, 0};  // of the first

  bool operator==(const PrincipalValues&) const = default;
  // What turns the slope of Hz into the change of E. That lies across the slope, so the two values change places.
  [[nodiscard]] Tensor stiffness() const { return Tensor::about(axis, 1 / epsilon[1], 1 / epsilon[0]); }
};

struct Anisotropy {
  static constexpr double kLeastEpsilon = 1e-3;
  static constexpr double kMostEpsilon = 1e6;

  // The values as expressions in x, y and r, which are measured from `origin`.
  struct Grading {
    std::array<Formula, 2> values;
    bool gives_index = false;
    Formula angle;
    Vec2 origin;

    bool operator==(const Grading&) const = default;
  };

  PrincipalValues values{};
  std::optional<Grading> grading{};  // in place of those
  double least = 1;                  // of its values anywhere; a graded one is held to this

  bool operator==(const Anisotropy&) const = default;
  // Throws InputError if an expression has the wrong unit.
  [[nodiscard]] PrincipalValues at(Vec2 point) const;
};

}  // namespace phasor::waves
