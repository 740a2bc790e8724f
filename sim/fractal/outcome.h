#pragma once

// NVRTC compiles this too, so it includes no standard header.
#include "sim/fractal/job.h"

// What the quick first pass records of a pixel. A Map has cx and cy, start(x, y) and step(x, y).
namespace phasor::fractal {

// From a pixel's point: gives the map its c, and z its first value.
template <class T, class Map>
PHASOR_HD void begin_orbit(const Job& job, Map& map, T& x, T& y) {
  map.cx = job.mandelbrot ? x : job.frame<T>().cx;
  map.cy = job.mandelbrot ? y : job.frame<T>().cy;
  if (job.mandelbrot) map.start(x, y);
}

template <class T, class Map>
PHASOR_HD void begin_orbit(const Job& job, int column, int row, Map& map, T& x, T& y) {
  x = job.frame<T>().x_at(column);
  y = job.frame<T>().y_at(row);
  begin_orbit(job, map, x, y);
}

// Of the cycle that z has settled on, or 0.
template <class T, class Map>
PHASOR_HD int period_from(const Job& job, const Map& map, T x, T y) {
  const T near_squared = static_cast<T>(sizeof(T) == sizeof(float) ? 1e-8 : 1e-16);
  const T first_x = x;
  const T first_y = y;
  for (int period = 1; period <= clamped(job.iterations / 8, 0, 256); ++period) {
    map.step(x, y);
    if ((x - first_x) * (x - first_x) + (y - first_y) * (y - first_y) < near_squared) return period;
  }
  return 0;
}

template <class T, class Map>
PHASOR_HD float nearest_to_trap(const Job& job, int column, int row, Map map, int count) {
  T x = 0;
  T y = 0;
  begin_orbit(job, column, row, map, x, y);
  TrapDistance distance;
  for (int n = 0; n < count; ++n) {
    map.step(x, y);
    distance.visit(job.trap, static_cast<float>(x), static_cast<float>(y));
  }
  return distance.nearest;
}

// `map` has the pixel's c, (x, y) is the orbit's last value, and `count` is 0 if it has not escaped. Returns false if
// the pixel has to be looked at again.
template <class T, class Map>
PHASOR_HD bool record(const Job& job, int column, int row, const Map& map, int count, bool repeats, T x, T y) {
  const int at = row * job.width + column;
  const bool decided = count > 0 || (repeats && !job.cycles);
  if (!job.smooth) {
    job.counts[at] = count;
  } else if (count > 0) {
    job.record_escape(at, count, x, y);
    if (job.traps) job.traps[at] = nearest_to_trap<T>(job, column, row, map, count);
  } else {
    job.record_staying(at, decided ? kInside - static_cast<float>(period_from(job, map, x, y)) : kUndecided);
  }
  return decided;
}

}  // namespace phasor::fractal
