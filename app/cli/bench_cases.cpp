#include "app/cli/bench_cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <random>

#include "sim/core/constants.h"
#include "sim/core/stopwatch.h"
#include "sim/fractal/job.h"
#include "sim/waves/run.h"

namespace phasor::cli {
namespace {

constexpr int kRepeats = 7;
constexpr double kCell = 25e-9;
constexpr double kWavelength = 30 * kCell;

// After one call to warm up.
double median_seconds(Processor& processor, const std::function<void()>& work) {
  std::array<double, kRepeats + 1> times{};
  for (double& seconds : times) {
    processor.finish();
    const Stopwatch watch;
    work();
    processor.finish();
    seconds = watch.seconds();
  }
  std::sort(times.begin() + 1, times.end());
  return times[1 + kRepeats / 2];
}

// Absorbing edges, a line source the height of the domain, a glass disc of half that height, and a probe.
waves::Scene glass_scene(picture::Size cells, waves::Polarization polarization) {
  const Vec2 size{cells.width * kCell, cells.height * kCell};
  return {.domain = {.size = size, .cell = kCell, .polarization = polarization},
          .objects = {{{.kind = waves::Shape::Kind::circle, .radius = size.y / 4}, {.epsilon = 2.25}}},
          .sources = {{.id = 1,
                       .type = waves::Source::Type::line,
                       .signal = {.frequency = kLightSpeed / kWavelength},
                       .from = {-0.45 * size.x, -size.y / 2},
                       .to = {-0.45 * size.x, size.y / 2}}},
          .monitors = {{.id = 2, .name = "probe", .center = {size.x / 4, 0}}}};
}

// Zeros would flatter the hardware, so the field starts as noise.
void fill_with_noise(waves::Run& run) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> noise(-1, 1);
  std::vector<float> field(run.grid().plane_size());
  const waves::Rect visible = run.grid().visible();
  for (int y = visible.y0; y < visible.y1; ++y) {
    std::generate_n(&field[run.grid().offset(visible.x0, y)], visible.width(), [&] { return noise(random); });
  }
  run.solver().write_field(waves::kCentre, field);
}

double gigacells_per_second(Processor& processor, const waves::Scene& scene, waves::Method method) {
  waves::Run run(processor, scene, {.method = method});
  fill_with_noise(run);
  const int steps = processor.is_cuda() ? 1024 : 96;
  const double seconds = median_seconds(processor, [&] { run.advance(steps); });
  return 1e-9 * run.grid().x.visible * run.grid().y.visible * steps / seconds;
}

}  // namespace

Comparison compare_waves(Processor& processor, picture::Size cells, waves::Polarization polarization) {
  const waves::Scene scene = glass_scene(cells, polarization);
  const bool gpu = processor.is_cuda();
  const double blocked = gigacells_per_second(processor, scene, waves::Method::blocked);
  const double plain =
      gigacells_per_second(processor, scene, gpu ? waves::Method::textbook : waves::Method::vector_loop);
  return {
      fmt::format("waves {}x{} {}", cells.width, cells.height, polarization == waves::Polarization::ez ? "Ez" : "Hz"),
      "Gcell/s",
      blocked,
      gpu ? "textbook kernels" : "plain vector loop",
      plain,
      blocked / plain};
}

Comparison compare_julia(Processor& gpu) {
  constexpr picture::Size kSize{3840, 2160};
  constexpr int kLaunches = 20;
  const Buffer<std::int32_t> counts(gpu, kSize.pixels());
  fractal::Job job = fractal::make_job({.c = {-0.8, 0.156}, .height = 3, .iterations = 2000, .escape_radius = 31.62},
                                       kSize.width, kSize.height);
  job.precision = fractal::Precision::single;
  job.counts = counts.data();
  const auto milliseconds = [&](fractal::Method method) {
    return 1e3 / kLaunches * median_seconds(gpu, [&] {
             for (int i = 0; i < kLaunches; ++i) fractal::iterate(gpu, job, method);
           });
  };
  const double unrolled = milliseconds(fractal::Method::unrolled);
  const double plain = milliseconds(fractal::Method::block_per_pixel);
  return {"julia 3840x2160", "ms", unrolled, "one block per pixel", plain, plain / unrolled};
}

}  // namespace phasor::cli
