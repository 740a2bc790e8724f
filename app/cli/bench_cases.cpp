#include "app/cli/bench_cases.h"

#include <fmt/format.h>

#include <random>

#include "app/scene/document/setup.h"
#include "app/scene/files/scenes.h"
#include "sim/core/stopwatch.h"
#include "sim/waves/solver/run.h"

namespace phasor::cli {
namespace {

constexpr int kRepeats = 7;

// Zeros would flatter the hardware, so the field starts as noise.
void fill_with_noise(waves::Run& run) {
  std::minstd_rand random(1);
  std::uniform_real_distribution<float> noise(-1, 1);
  std::vector<float> field(run.grid().plane_size());
  const waves::Rect visible = run.grid().visible();
  for (int y = visible.y0; y < visible.y1; ++y) {
    std::generate_n(&field[run.grid().offset(visible.x0, y)], visible.width(), [&] { return noise(random); });
  }
  run.solver().write_field(waves::kCentre, field);
}

}  // namespace

document::Document glass_scene(picture::Size cells, bool hz) {
  return io::parse_scene(fmt::format(R"(
    parameter = [{{ name = "w", value = "{} * 25 nm" }}, {{ name = "h", value = "{} * 25 nm" }}]
    domain = {{ size = ["w", "h"], cell = "25 nm", polarization = "{}" }}
    view = {{ speed = 1e6 }}
    object = [{{ shape = "circle", center = [0, 0], radius = "h / 4", material = {{ index = 1.5 }} }}]
    source = [{{ type = "line", from = ["-0.45 * w", "-h / 2"], to = ["-0.45 * w", "h / 2"], wavelength = "750 nm" }}]
    monitor = [{{ type = "probe", name = "probe", center = ["w / 4", 0] }}])",
                                     cells.width, cells.height, hz ? "Hz" : "Ez"),
                         "benchmark");
}

double gigacells_per_second(Processor& processor, const document::Document& scene, waves::Method method) {
  waves::Run run(processor, resolve(scene).waves()->scene, {.method = method});
  fill_with_noise(run);
  const double cells = 1.0 * run.grid().x.visible * run.grid().y.visible;
  const bool is_slow = cells > 1e8 || method == waves::Method::textbook;
  const int steps = processor.is_cuda() ? (is_slow ? 256 : 1024) : 96;
  return 1e-9 * cells * steps / median_seconds(processor, [&] { run.advance(steps); });
}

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

FrameTimes time_frames(int frames, const std::function<void(int)>& work) {
  std::vector<double> times;
  for (int frame = 0; frame < frames; ++frame) {
    const Stopwatch watch;
    work(frame);
    times.push_back(1e3 * watch.seconds());
  }
  std::ranges::sort(times);
  return {times[times.size() / 2], times[times.size() * 99 / 100]};
}

Comparison compare_solvers(Processor& processor, const document::Document& scene, const std::string& name) {
  const bool gpu = processor.is_cuda();
  const double blocked = gigacells_per_second(processor, scene, waves::Method::blocked);
  const double plain =
      gigacells_per_second(processor, scene, gpu ? waves::Method::textbook : waves::Method::vector_loop);
  return {name, kGigacells, blocked, gpu ? "textbook kernels" : "plain vector loop", plain};
}

Comparison compare_waves(Processor& processor, picture::Size cells, bool hz) {
  return compare_solvers(processor, glass_scene(cells, hz),
                         fmt::format("waves {}x{} {}", cells.width, cells.height, hz ? "Hz" : "Ez"));
}

Comparison compare_instruments(Processor& processor) {
  constexpr int kSteps = 2048;  // about a frame's worth
  const Buffer<picture::Pixel> pixels(processor, kFullHd.pixels());
  const auto rate = [&](const waves::Scene& scene, picture::WaveView::Show show) {
    const picture::WaveView view{.show = show};
    waves::Run run(processor, scene);
    fill_with_noise(run);
    view.prepare(run);
    return 1e-9 * static_cast<double>(kFullHd.pixels()) * kSteps / median_seconds(processor, [&] {
             run.advance(kSteps);
             picture::paint_waves(run, view, {pixels.data(), kFullHd});
             for (const waves::Monitor& monitor : std::span(scene.monitors).subspan(1)) read_monitor(run, monitor);
           });
  };
  waves::Scene scene = resolve(glass_scene(kFullHd)).waves()->scene;
  const double plain = rate(scene, picture::WaveView::Show::field);
  const Vec2 size = scene.domain.size;
  const auto across = [&]<class Kind>(Kind line, double x) {
    line = {{x * size.x, -size.y / 2}, {x * size.x, size.y / 2}};
    const int id = 10 + static_cast<int>(scene.monitors.size());
    scene.monitors.emplace_back(line, "", id);
  };
  across(waves::FluxMonitor(), -0.3);
  across(waves::FluxMonitor(), 0.3);
  across(waves::ScreenMonitor(), 0.4);
  const double watched = rate(scene, picture::WaveView::Show::intensity);
  return {"instruments 1920x1080", kGigacells, watched, "the scene without them", plain};
}

Comparison compare_settling(Processor& processor) {
  const waves::Scene scene = resolve(io::load_scene(io::kOpeningScene, {"domain.cell=12.5nm"})).waves()->scene;
  waves::Run run(processor, scene);
  run.watch_settling(true);
  const double blocked = 1e3 * median_seconds(processor, [&] {
                           run.restart();
                           while (run.instruments().settling()->watching())
                             run.advance(run.instruments().settling()->interval());
                         });
  waves::Run textbook(processor, scene, {.method = waves::Method::textbook});
  const double plain = 1e3 * median_seconds(processor, [&] { textbook.advance(run.step()); });
  const std::string name = fmt::format("settle double slit {}x{}", run.grid().x.visible, run.grid().y.visible);
  return {name, kMilliseconds, blocked, fmt::format("its {} steps by textbook kernels", run.step()), plain};
}

}  // namespace phasor::cli
