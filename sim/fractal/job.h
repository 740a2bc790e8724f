#pragma once

// NVRTC compiles this too, so it includes no standard header.
#include "sim/core/portable.h"

namespace phasor::fractal {

inline constexpr int kStride = 16;  // iterations between tests for escape
inline constexpr int kMostLetters = 16;

// The shape whose distance from each orbit is measured.
enum class Trap { none, point, cross, ring };

// Some rows of a picture to iterate. The outputs are in the processor's memory, top row first; any may be null.
struct Job {
  bool mandelbrot = false;
  double cx = 0;
  double cy = 0;
  double center_x = 0;
  double center_y = 0;
  double pixel = 0;
  double column_shift = 0;  // from a column's number to pixels right of the centre
  double row_shift = 0;
  int iterations = 0;
  double escape_squared = 0;
  bool escape_is_final = false;  // an orbit past the radius never returns, so the test may wait
  bool find_cycles = false;      // an orbit that repeats a value exactly can stop there
  float log2_degree = 1;
  int count_origin = 0;  // taken from `smooth`, which would otherwise lose its fraction at depth
  Trap trap = Trap::none;
  double letters[kMostLetters]{};  // NOLINT(modernize-avoid-c-arrays)

  int width = 0;
  int first_row = 0;
  int end_row = 0;
  int* counts = nullptr;    // the first n with |zₙ| past the radius, or 0
  float* smooth = nullptr;  // that with a fraction that hides the bands; inside, −1 less the period if one is known
  float* traps = nullptr;

  template <class T>
  [[nodiscard]] PHASOR_HD T x_at(int column) const {
    return fused(static_cast<T>(column) + static_cast<T>(column_shift), static_cast<T>(pixel),
                 static_cast<T>(center_x));
  }
  template <class T>
  [[nodiscard]] PHASOR_HD T y_at(int row) const {
    return fused(static_cast<T>(row_shift) - static_cast<T>(row), static_cast<T>(pixel), static_cast<T>(center_y));
  }

  PHASOR_HD void record_escape(int at, int count, float size_squared) const {
    if (counts) counts[at] = count;
    if (!smooth) return;
    // Each iteration multiplies log|z| by the degree, so the overshoot is a fraction of one.
    const float over = log2f(log2f(size_squared) / log2f(static_cast<float>(escape_squared))) / log2_degree;
    smooth[at] = static_cast<float>(count - count_origin) - (over > 0 ? clamped(over, 0.0F, 1.0F) : 0);
  }

  PHASOR_HD void record_inside(int at, int period) const {
    if (counts) counts[at] = 0;
    if (smooth) smooth[at] = static_cast<float>(-1 - period);
  }
};

// How near an orbit has come to the trap. Old approaches fade, since at depth every pixel shares them.
struct TrapDistance {
  float nearest = 1e6F;

  PHASOR_HD void visit(Trap trap, float x, float y) {
    const float radius = sqrtf(x * x + y * y);
    const float to_axes = fabsf(x) < fabsf(y) ? fabsf(x) : fabsf(y);
    const float now = trap == Trap::point ? radius : (trap == Trap::cross ? to_axes : fabsf(radius - 1));
    nearest *= 1.08F;
    nearest = fminf(nearest, now);
  }
};

}  // namespace phasor::fractal
