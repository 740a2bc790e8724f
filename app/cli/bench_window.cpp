#include "app/cli/bench_cases.h"
#include "app/cli/commands.h"
#include "app/scene/document/setup.h"
#include "app/scene/files/scenes.h"
#include "app/shell/application.h"
#include "app/space/space_mode.h"
#include "app/waves/wave_mode.h"
#include "sim/core/platform/process.h"
#include "sim/core/stopwatch.h"

namespace phasor::cli {
namespace {

// `watch` is told the simulated time as each new picture is shown, and false closes the window.
void watch_waves(const document::Document& scene, BackendChoice backend, bool full_screen,
                 const std::function<bool(double)>& watch) {
  ui::Application application(std::move(backend), engine::Engine::Thread::own);
  const ui::WaveMode& waves = add_modes(application, scene);
  if (full_screen) application.toggle_full_screen();
  for (double time = 0; const std::optional<double> seconds = application.tick(); application.wait(*seconds)) {
    if (std::exchange(time, waves.simulated_time()) != waves.simulated_time() && !watch(time)) return;
  }
}

}  // namespace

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
  watch_waves(scene, choose_backend(processor.backend(), processor.threads().size()), true, [&](double time) {
    const double clock = watch ? watch->seconds() : watch.emplace().seconds();
    if (clock > kWarmUp) shown.push_back({clock, time});
    return shown.size() < 2 || clock < kWarmUp + kSeconds;
  });
  if (shown.size() < 2) throw std::runtime_error("the window was closed before it had been measured");
  const double seconds = shown.back().clock - shown.front().clock;
  const double steps =
      (shown.back().simulated - shown.front().simulated) / waves::Grid(resolve(scene).waves()->scene).dt;
  const double rate = 1e-9 * static_cast<double>(kFullHd.pixels()) * steps / seconds;
  const double frames = static_cast<double>(shown.size() - 1) / seconds;
  return {{"window, waves 1920x1080", kGigacells, rate, "the bare solver", bare},
          {"its frames", {"1/s", true}, frames, "a usual screen", 60}};
}

Comparison compare_sweep(Processor& gpu) {
  const document::Document scene = io::load_built_in("brewster");
  const document::Setup setup = resolve(scene);
  const auto milliseconds = [&](int workers) {
    return 1e3 * median_seconds(gpu, [&] {
             engine::ReadingSweep(gpu.backend(), scene, setup, setup.sliders.front(), workers).wait();
           });
  };
  return {"30 points of brewster", kMilliseconds, milliseconds(0), "one at a time", milliseconds(1)};
}

std::vector<Comparison> compare_window_sweep(Processor& gpu) {
  constexpr int kWarmFrames = 90;
  ui::Application application(choose_backend(gpu.backend()), engine::Engine::Thread::own);
  const document::Document scene = io::load_built_in("brewster");
  ui::WaveMode& waves = add_modes(application, scene);
  Stopwatch watch;
  int frames = -kWarmFrames;
  for (double time = 0; const std::optional<double> seconds = application.tick(); application.wait(*seconds)) {
    if (std::exchange(time, waves.simulated_time()) == waves.simulated_time()) continue;
    if (++frames == 0) {
      waves.plot_against("incidence");
      watch = {};
    }
    if (frames > 2 && !waves.is_sweeping()) break;
  }
  const double seconds = watch.seconds();
  return {{"brewster's curve, in the window", kMilliseconds, 1e3 * seconds, "a second", 1000},
          {"frames meanwhile", {"1/s", true}, frames / seconds, "a usual screen", 60}};
}

std::vector<Comparison> compare_space_window(Processor& processor) {
  constexpr int kFrames = 240;
  const int side = processor.is_cuda() ? 256 : 64;
  ui::Application application(choose_backend(processor.backend(), processor.threads().size()),
                              engine::Engine::Thread::own);
  add_modes(application, sphere_scene(side));
  application.toggle_full_screen();
  const auto& space = dynamic_cast<const ui::SpaceMode&>(application.modes().shown());
  const auto show_next = [&](int /*frame*/) {
    for (const double time = space.simulated_time(); space.simulated_time() == time;) {
      const std::optional<double> seconds = application.tick();
      if (!seconds) throw std::runtime_error("the window was closed before it had been measured");
      application.wait(*seconds);
    }
  };
  time_frames(kFrames / 2, show_next);
  const Stopwatch watch;
  time_frames(kFrames, show_next);
  const double rate = kFrames / watch.seconds();

  ImGuiIO& input = ImGui::GetIO();
  const auto centre = [&] { return resolve(space.as_step().scene.value()).space()->scene.objects[0].solid.center; };
  const Vec3 before = centre();
  const auto point_at = [&](float share) {
    input.AddMousePosEvent(input.DisplaySize.x * share, input.DisplaySize.y * 0.38F);
  };
  point_at(0.4F);
  // A click selects it, and a press then takes hold of it.
  for (const bool is_down : {true, false, true}) {
    time_frames(8, show_next);
    input.AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
  }
  const FrameTimes dragged = time_frames(kFrames, [&](int frame) {
    point_at(0.4F + static_cast<float>(std::abs(std::remainder(frame, 0.8 * kFrames))) / kFrames / 4);
    show_next(frame);
  });
  if (centre() == before) throw std::runtime_error("the pointer did not take hold of the sphere");
  return {{fmt::format("window, a volume of {}³", side), {"1/s", true}, rate, "a usual screen", 60},
          {"its sphere is dragged", kMilliseconds, dragged.slow, "two frames", 33, dragged.median}};
}

void show_first_frame() {
  watch_waves(io::load_built_in(io::kOpeningScene), choose_backend(Backend::cpu), false,
              [](double /*time*/) { return false; });
}

Comparison compare_start(Processor& cpu) {
  const auto milliseconds = [&](const std::vector<std::string>& command) {
    return 1e3 * median_seconds(cpu, [&] {
             ChildProcess child(command);
             if (!child.finish()) throw std::runtime_error(child.take_output(1000));
           });
  };
  const double moving = milliseconds({own_program(), "worker", "first-frame"});
  const double bare = milliseconds({own_program(), "--version"});
  return {"start to a moving frame", kMilliseconds, moving, "printing the version", bare};
}

}  // namespace phasor::cli
