#include "app/cli/bench_cases.h"
#include "app/scene/document/setup.h"
#include "app/scene/files/scenes.h"
#include "app/shell/application.h"
#include "sim/core/platform/system.h"
#include "sim/core/stopwatch.h"

namespace phasor::cli {

std::vector<Comparison> compare_window(Processor& processor) {
  constexpr double kWarmUp = 1.5;
  constexpr double kSeconds = 3;
  const document::Document scene = glass_scene(kFullHd);
  const double bare = gigacells_per_second(processor, scene);
  std::optional<Stopwatch> watch;
  struct Moment {
    double clock;
    double simulated;
  };
  std::vector<Moment> shown;
  ui::open_window({.scene = scene,
                   .full_screen = true,
                   .watch =
                       [&](double time) {
                         const double clock = watch ? watch->seconds() : watch.emplace().seconds();
                         if (clock > kWarmUp) shown.push_back({clock, time});
                         return shown.size() < 2 || clock < kWarmUp + kSeconds;
                       }},
                  choose_backend(processor.backend(), processor.threads().size()));
  if (shown.size() < 2) throw std::runtime_error("the window was closed before it had been measured");
  const double seconds = shown.back().clock - shown.front().clock;
  const double steps =
      (shown.back().simulated - shown.front().simulated) / waves::Grid(resolve(scene).waves()->scene).dt;
  const double rate = 1e-9 * static_cast<double>(kFullHd.pixels()) * steps / seconds;
  const double frames = static_cast<double>(shown.size() - 1) / seconds;
  return {{"window, waves 1920x1080", "Gcell/s", rate, "the bare solver", bare, rate / bare},
          {"its frames", "1/s", frames, "a usual screen", 60, frames / 60}};
}

void show_first_frame() {
  ui::open_window({.scene = io::load_built_in(io::kOpeningScene), .watch = [](double time) { return time == 0; }},
                  choose_backend(Backend::cpu, 0));
}

Comparison compare_start() {
  const auto cpu = make_cpu_processor(1);
  const auto milliseconds = [&](const std::vector<std::string>& command) {
    return 1e3 * median_seconds(*cpu, [&] {
             ChildProcess child(command);
             if (!child.finish()) throw std::runtime_error(child.take_output(1000));
           });
  };
  const double moving = milliseconds({own_program(), "worker", "first-frame"});
  const double bare = milliseconds({own_program(), "--version"});
  return {"start to a moving frame", "ms", moving, "printing the version", bare, bare / moving};
}

}  // namespace phasor::cli
