#include <limits>

#include "sim/fractal/component.h"
#include "sim/fractal/fate.h"
#include "sim/fractal/scene.h"

namespace phasor::fractal {
namespace {

// Twice what some pixels of this view need, so that a view without bulbs in it spends nothing.
int search_steps(const FractalScene& scene, const Job& job) {
  constexpr int kMostSteps = 4096;
  constexpr int kSide = 4;
  // Shading a basin needs the orbit itself.
  if (!scene.mandelbrot || scene.formula || scene.sphere || scene.basins || scene.escape_radius < 2 ||
      job.full.pixel < 1e-14)
    return 0;
  int most = 0;
  for (int i = 0; i < kSide * kSide; ++i) {
    const auto [row, column] = std::div(i, kSide);
    ComponentSearch search(job.full.x_at(column * job.width / kSide + job.width / (2 * kSide)),
                           job.full.y_at(row * job.end_row / kSide + job.end_row / (2 * kSide)), kMostSteps);
    if (search.run().period > 0) most = std::max({most, 400, 2 * (kMostSteps - search.steps_left())});
  }
  return most;
}

}  // namespace

Job make_job(const FractalScene& scene, int width, int height, Vec2 jitter) {
  const double pixel = scene.height.rounded() / height;
  const Vec2 c = scene.c.rounded();
  const Vec2 center = scene.center.rounded();
  const double largest_c = scene.mandelbrot ? length(center) + pixel * (width + height) : length(c);
  const auto frame = [&]<class T>(T /*type*/) {
    const auto in = [](double value) { return static_cast<T>(std::min<double>(value, std::numeric_limits<T>::max())); };
    return Frame<T>{in(c.x),
                    in(c.y),
                    in(center.x),
                    in(center.y),
                    in(pixel),
                    in(0.5 - width / 2.0 + jitter.x),
                    in(height / 2.0 - 0.5 + jitter.y),
                    in(scene.escape_radius * scene.escape_radius)};
  };
  Job job{.mandelbrot = scene.mandelbrot,
          .full = frame(0.0),
          .single = frame(0.0F),
          .globe = scene.sphere ? scene.sphere->globe(height) : Globe{},
          .iterations = scene.iterations,
          .escape_is_final = quadratic_never_returns(scene.escape_radius, largest_c),
          // Any attracting cycle draws in the orbit of 0.
          .find_cycles = scene.mandelbrot || scene.formula || fate_of_zero(2, scene.c, 500).kind != Fate::Kind::escapes,
          .trap = scene.trap,
          .width = width,
          .end_row = height};
  if (scene.formula) {
    const Growth growth = scene.formula->growth(scene.escape_radius, scene.mandelbrot ? 0 : largest_c, largest_c);
    job.escape_is_final = growth.never_returns;
    job.log2_degree = std::log2(static_cast<float>(std::max(2, growth.degree)));
    for (int i = 0; const Letter& letter : scene.formula->letters()) job.letters[i++] = letter.value;
  }
  job.log2_escape_squared = std::log2(job.single.escape_squared);
  job.search_steps = search_steps(scene, job);
  return job;
}

}  // namespace phasor::fractal
