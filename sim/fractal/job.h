#pragma once

// NVRTC compiles this too, so it includes no standard header.
#include "sim/fractal/globe.h"

namespace phasor::fractal {

inline constexpr int kBlockThreads = 128;  // on the GPU
inline constexpr int kMostPixelsInThread = 4;

inline constexpr int kStride = 16;  // iterations between tests for escape
inline constexpr int kMostLetters = 32;

// What `smooth` has for a pixel that has not escaped.
inline constexpr float kBesideGlobe = -0.5F;
inline constexpr float kUndecided = -1;
inline constexpr float kInside = -2;  // less the period, if that is known

// The shape whose distance from each orbit is measured.
enum class Trap { none, point, cross, ring };

// Where a picture's pixels lie, and the other numbers that an orbit needs.
template <class T>
struct Frame {
  T cx;
  T cy;
  T center_x;
  T center_y;
  T pixel;
  T column_shift;  // from a column's number to pixels right of the centre
  T row_shift;
  T escape_squared;

  [[nodiscard]] PHASOR_HD T x_at(int column) const {
    return fused(static_cast<T>(column) + column_shift, pixel, center_x);
  }
  [[nodiscard]] PHASOR_HD T y_at(int row) const { return fused(row_shift - static_cast<T>(row), pixel, center_y); }
};

// The attracting cycle that an orbit has settled on.
struct Cycle {
  float x = 0;  // one of its points
  float y = 0;
  int period = 0;   // or 0 if there is none
  float steps = 0;  // that the orbit took to come near, if the job has `smooth`
};

// Numbers in the processor's memory, to which many threads add.
struct List {
  int* entries = nullptr;
  int* count = nullptr;
  int* begun = nullptr;  // if there is one, the first entry sets it

  // Returns the place of the first of so many new entries.
  [[nodiscard]] PHASOR_HD int grow(int more) const {
#ifdef __CUDA_ARCH__
    const int place = atomicAdd(count, more);
#else
    const int place = __atomic_fetch_add(count, more, __ATOMIC_RELAXED);
#endif
    if (place == 0 && begun) *begun = 1;
    return place;
  }
  PHASOR_HD void add(int entry) const { entries[grow(1)] = entry; }
};

// Some rows of a picture to iterate. The outputs are in the processor's memory, top row first.
// It needs `counts` or `smooth`, and `traps` only go with `smooth`.
struct Job {
  bool mandelbrot = false;
  Frame<double> full{};
  Frame<float> single{};  // rounded once here, and not by every thread
  Globe globe{};
  int iterations = 0;
  bool escape_is_final = false;  // an orbit past the radius never returns, so the test may wait
  bool find_cycles = false;      // an orbit that repeats a value exactly can stop there
  int search_steps = 0;          // that a pixel of the Mandelbrot set may spend on solving for its cycle
  float log2_escape_squared = 1;
  float log2_degree = 1;
  int count_origin = 0;  // taken from `smooth`, which would otherwise lose its fraction at depth
  Trap trap = Trap::none;
  double letters[kMostLetters]{};  // NOLINT(modernize-avoid-c-arrays)

  int width = 0;
  int first_row = 0;
  int end_row = 0;
  int* counts = nullptr;    // the first n with |zₙ| past the radius, or 0
  float* smooth = nullptr;  // that with a fraction that hides the bands
  float* traps = nullptr;
  Cycle* cycles = nullptr;  // written only for pixels that are inside
  List undecided{};         // the pixels that the first pass leaves

  template <class T>
  [[nodiscard]] PHASOR_HD const Frame<T>& frame() const {
    if constexpr (sizeof(T) == sizeof(float)) {
      return single;
    } else {
      return full;
    }
  }

  // (x, y) is the first value past the radius.
  template <class T>
  PHASOR_HD void record_escape(int at, int count, T x, T y) const {
    if (counts) counts[at] = count;
    if (!smooth) return;
    // A high power's |z|² can be too large for a float.
    const T shrink = static_cast<T>(fused(x, x, y * y) < static_cast<T>(0x1p120) ? 1 : 0x1p-100);
    const float size = log2f(static_cast<float>(fused(x * shrink, x * shrink, y * shrink * (y * shrink)))) +
                       (shrink < 1 ? 200.0F : 0.0F);
    // Each iteration multiplies log|z| by the degree, so the overshoot is a fraction of one.
    const float over = log2f(size / log2_escape_squared) / log2_degree;
    smooth[at] = static_cast<float>(count - count_origin) - (over > 0 ? clamped(over, 0.0F, 1.0F) : 0);
  }

  // `mark` is a value for `smooth`.
  PHASOR_HD void record_staying(int at, float mark) const {
    if (counts) counts[at] = 0;
    if (smooth) smooth[at] = mark;
  }

  PHASOR_HD void record_inside(int at, const Cycle& cycle) const {
    record_staying(at, kInside - static_cast<float>(cycle.period));
    if (cycles) cycles[at] = cycle;
  }
};

// How near an orbit has come to the trap. Old approaches fade, since at depth every pixel shares them.
struct TrapDistance {
  static constexpr int kMemory = 192;  // iterations, after which an approach has faded away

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
