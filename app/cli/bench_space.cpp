#include <fmt/format.h>

#include "app/cli/bench_cases.h"
#include "app/engine/space_player.h"
#include "app/scene/editing/workspace.h"
#include "app/scene/files/scenes.h"
#include "app/scene/space/motion.h"
#include "sim/core/platform/system.h"

namespace phasor::cli {
namespace {

void drag_sphere(edit::Workspace& workspace, int frame) {
  constexpr int kFramesAcross = 120;
  workspace.revise([frame](edit::Document& document, const edit::Setup& setup) {
    const waves3d::Scene& scene = setup.space()->scene;
    const double share = std::abs(std::remainder(frame + 1.0, 2 * kFramesAcross)) / kFramesAcross;
    edit::move_in_space(document, setup, scene.objects[0].id, {.shift = Vec3{0.2, 0.1, 0} * (share * scene.size.x)});
  });
  workspace.commit(true);
}

}  // namespace

document::Document sphere_scene(int side, std::string_view material) {
  return io::parse_scene(fmt::format(R"(
      parameter = [{{ name = "s", value = "{} * 20 nm" }}]
      domain = {{ size = ["s", "s", "s"], cell = "20 nm" }}
      object = [{{ shape = "sphere", center = [0, 0, 0], radius = "s / 4", material = {} }}]
      source = [{{ type = "dipole", center = ["-0.4 * s", 0, 0], wavelength = "633 nm" }}]
      view = {{ speed = 4 }}
      monitor = [{{ type = "probe", name = "probe", center = ["0.4 * s", 0, 0] }}])",
                                     side, material),
                         "benchmark");
}

std::vector<Comparison> compare_space(Processor& processor) {
  const auto used = [&] {
    return processor.is_cuda() ? -static_cast<double>(processor.free_memory())
                               : static_cast<double>(allocated_host_memory());
  };
  std::vector<Comparison> rows;
  const auto add_rows = [&](const char* name, const char* material, int side) {
    const waves3d::Scene scene = resolve(sphere_scene(side, material)).space()->scene;
    const double cells = std::pow(side, 3);
    double bytes = 0;
    const auto rate = [&](waves3d::Method method) {
      const int steps = processor.is_cuda() ? 32 : (method == waves3d::Method::fast ? 2048 : 256) / side;
      const double before = used();
      waves3d::Run run(processor, scene, {.method = method});
      bytes = used() - before;
      return cells * steps / median_seconds(processor, [&] { run.advance(steps); }) / 1e9;
    };
    const double textbook = rate(waves3d::Method::textbook);
    rows.push_back(
        {fmt::format("{} sphere, {}³", name, side), kGigacells, rate(waves3d::Method::fast), "textbook", textbook});
    rows.push_back({"its memory", {"B/cell"}, bytes / cells, "the fields alone", 6 * sizeof(float)});
  };
  const int side = processor.is_cuda() ? 256 : 128;
  for (const int each : {side / 2, side, 2 * side}) {
    if (each >= 128) add_rows("glass", "{ index = 1.5 }", each);
  }
  add_rows("metal", "'metal'", side);
  add_rows("lossy", "{ index = 1.5, conductivity = 1e4 }", side);
  add_rows("Drude", "{ drude = { frequency = '900 THz', damping = '20 THz' } }", side);
  return rows;
}

Comparison compare_space_dragging(Processor& processor) {
  const int side = processor.is_cuda() ? 256 : 64;
  edit::Notices notices;
  edit::Workspace workspace("space", sphere_scene(side), notices);
  const waves3d::Scene scene = workspace.setup().space()->scene;
  const Buffer<picture::Pixel> pixels(processor, kFullHd.pixels());
  engine::SpacePlayer player(processor);
  const auto show = [&](bool dragging) {
    engine::WaveReport report;
    player.serve({{.setup = workspace.now().setup, .seconds = 1.0 / 60, .dragging = dragging, .room = kFullHd},
                  workspace.setup().space()->view.orbit},
                 pixels.data(), report);
    processor.finish();
  };
  for (int frame = 0; frame < 30; ++frame) show(false);
  const FrameTimes times = time_frames(200, [&](int frame) {
    drag_sphere(workspace, frame);
    show(true);
  });
  const double rebuilt = 1e3 * median_seconds(processor, [&] { waves3d::Run(processor, scene).advance(1); });
  return {fmt::format("drag a sphere, {}³", side),
          kMilliseconds,
          times.slow,
          "building the run anew",
          rebuilt,
          times.median};
}

// As the window plays it, with each frame's picture.
std::vector<Comparison> compare_space_scenes(Processor& cpu) {
  constexpr picture::Size kRoom{880, 480};
  constexpr double kPatience = 60;
  const Buffer<picture::Pixel> pixels(cpu, kRoom.pixels());
  std::vector<Comparison> rows;
  for (const document::Document& scene : io::load_in_order(built_in_scenes())) {
    if (!is_spatial(scene)) continue;
    const Stopwatch watch;
    const auto setup = std::make_shared<const document::Setup>(resolve(scene));
    const auto agrees = [](const waves::Check& check, const figure::CheckReading& reading) {
      return !check.misses(reading.measured);
    };
    engine::SpacePlayer player(cpu);
    engine::WaveReport report;
    for (Stopwatch frame; watch.seconds() < kPatience &&
                          !std::ranges::equal(setup->any_waves()->checks, report.runs[0].measured->checks, agrees);) {
      player.serve(
          {{.setup = setup, .seconds = std::exchange(frame, {}).seconds(), .room = kRoom}, setup->space()->view.orbit},
          pixels.data(), report);
    }
    rows.push_back({scene.origin, {"s"}, watch.seconds(), "a class's patience", 10});
  }
  return rows;
}

}  // namespace phasor::cli
