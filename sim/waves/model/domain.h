#pragma once

#include "sim/core/vec2.h"

namespace phasor::waves {

struct Scene;

enum class Polarization { ez, hz };
enum class Boundary { absorbing, metal, periodic };

struct Domain {
  Vec2 size{};
  double cell = 0;
  Polarization polarization = Polarization::ez;
  Boundary x_boundary = Boundary::absorbing;
  Boundary y_boundary = Boundary::absorbing;
  Vec2 stretch{1, 1};  // cells are so many times longer along an axis on which the scene does not vary
  Vec2 slant{};        // along such an axis, if it is periodic: the wavenumber that the grid holds exactly

  bool operator==(const Domain&) const = default;
  // By whole periods, to the one about the origin.
  [[nodiscard]] Vec2 wrapped(Vec2 point) const {
    return {x_boundary == Boundary::periodic ? std::remainder(point.x, size.x) : point.x,
            y_boundary == Boundary::periodic ? std::remainder(point.y, size.y) : point.y};
  }
};

}  // namespace phasor::waves
