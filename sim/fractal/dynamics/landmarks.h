#pragma once

#include <functional>
#include <optional>

#include "sim/fractal/real.h"

// The points of the Mandelbrot set at which the orbit of 0 repeats exactly, found at any depth.
namespace phasor::fractal {

struct Landmark {
  RealPoint c;
  int preperiod = 0;  // iterations of 0 before it repeats: none at a centre, and two or more at a Misiurewicz point
  int period = 0;
  Real size = 0;  // of a centre's copy of the set, or of its bulb, against the whole
};

// Returns true once a search should end.
using GiveUp = std::function<bool()>;

// Each is the simplest within about `radius` of the point, or failing that within a few hundred times as much. It has
// 50 digits more than are needed to tell it from its neighbours.
std::optional<Landmark> find_centre(const RealPoint& near, const Real& radius, const GiveUp& stop = {});
std::optional<Landmark> find_misiurewicz_point(const RealPoint& near, const Real& radius, const GiveUp& stop = {});

}  // namespace phasor::fractal
