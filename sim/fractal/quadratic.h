#pragma once

#include "sim/core/portable.h"

namespace phasor::fractal {

template <class T>
PHASOR_HD T negated(T value) {
  return -value;
}

template <class T>
PHASOR_HD T twice(T value) {
  return value + value;
}

#define PHASOR_ORBIT PHASOR_HD
#include "sim/fractal/orbit.inc"
#undef PHASOR_ORBIT

// The built-in map, for one orbit.
template <class T>
struct Quadratic {
  T cx = 0;
  T cy = 0;

  PHASOR_HD static void start(T& x, T& y) { x = y = 0; }
  PHASOR_HD void step(T& x, T& y) const { square_and_add(x, y, cx, cy); }
};

}  // namespace phasor::fractal
