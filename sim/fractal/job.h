#pragma once

#include <cmath>
#include <cstdint>

#include "sim/core/portable.h"
#include "sim/core/processor.h"
#include "sim/fractal/scene.h"

namespace phasor::fractal {

inline constexpr int kUnroll = 16;  // iterations between tests for escape

enum class Precision { single, full };

enum class Method {
  unrolled,
  block_per_pixel,  // the GPU's baseline
};

// Some rows of a picture to iterate. The outputs are in the processor's memory, top row first; either may be null.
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
  Precision precision = Precision::full;

  int width = 0;
  int first_row = 0;
  int end_row = 0;
  std::int32_t* counts = nullptr;  // the first n with |zₙ| past the radius, or 0
  float* smooth = nullptr;         // that with a fraction that hides the bands, or −1

  template <class T>
  [[nodiscard]] PHASOR_HD T x_at(int column) const {
    return fused(static_cast<T>(column) + static_cast<T>(column_shift), static_cast<T>(pixel),
                 static_cast<T>(center_x));
  }
  template <class T>
  [[nodiscard]] PHASOR_HD T y_at(int row) const {
    return fused(static_cast<T>(row_shift) - static_cast<T>(row), static_cast<T>(pixel), static_cast<T>(center_y));
  }

  PHASOR_HD void record(int column, int row, int count, float size_squared) const {
    const int at = row * width + column;
    if (counts) counts[at] = count;
    if (!smooth) return;
    // Each iteration doubles log|z|, so the overshoot is a fraction of one.
    const float doublings = std::log2(std::log2(size_squared) / std::log2(static_cast<float>(escape_squared)));
    smooth[at] = count == 0 ? -1 : static_cast<float>(count) - (doublings > 0 ? clamped(doublings, 0.0F, 1.0F) : 0);
  }
};

// The whole of a picture, sampled `jitter` pixels away from each pixel's centre.
Job make_job(const Scene& scene, int width, int height, Vec2 jitter = {});

// Single precision while its rounding is far smaller than a pixel.
Precision enough_precision(const Scene& scene, int height);

// How many rows are safe to take at once: a GPU that drives a display ends a launch after about two seconds.
int rows_per_band(const Processor& processor, const Job& job);

void iterate(Processor& processor, const Job& job, Method method = Method::unrolled);
void iterate_on_cpu(ThreadPool& threads, const Job& job);
void iterate_on_gpu(Processor& processor, const Job& job, Method method);

}  // namespace phasor::fractal
