#include "sim/fractal/job.h"

#include <algorithm>

namespace phasor::fractal {

int automatic_iterations(double height) { return 1000 + static_cast<int>(250 * std::max(0.0, std::log2(3 / height))); }

Job make_job(const Scene& scene, int width, int height, Vec2 jitter) {
  const double pixel = scene.height / height;
  const double largest_c = scene.mandelbrot ? length(scene.center) + pixel * (width + height) : length(scene.c);
  return {.mandelbrot = scene.mandelbrot,
          .cx = scene.c.x,
          .cy = scene.c.y,
          .center_x = scene.center.x,
          .center_y = scene.center.y,
          .pixel = pixel,
          .column_shift = 0.5 - width / 2.0 + jitter.x,
          .row_shift = height / 2.0 - 0.5 + jitter.y,
          .iterations = scene.iterations,
          .escape_squared = scene.escape_radius * scene.escape_radius,
          // |z² + c| ≥ |z|² − |c|, which is at least |z| from there on.
          .escape_is_final = scene.escape_radius * (scene.escape_radius - 1) >= largest_c,
          .width = width,
          .end_row = height};
}

Precision enough_precision(const Scene& scene, int height) {
  constexpr double kSmallestSinglePixel = 3e-5;
  return scene.height / height > kSmallestSinglePixel * std::max(1.0, length(scene.center)) ? Precision::single
                                                                                            : Precision::full;
}

int rows_per_band(const Processor& processor, const Job& job) {
  const double gpu_iterations = job.precision == Precision::single ? 2e10 : 2e9;
  const double rows = (processor.is_cuda() ? gpu_iterations : 2e8) / job.width / job.iterations;
  return static_cast<int>(std::clamp(rows, 4.0, 65536.0));
}

void iterate(Processor& processor, const Job& job, Method method) {
  if constexpr (kCudaBuilt) {
    if (processor.is_cuda()) return iterate_on_gpu(processor, job, method);
  }
  iterate_on_cpu(processor.threads(), job);
}

}  // namespace phasor::fractal
