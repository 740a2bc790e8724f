#include <fmt/format.h>

#include "app/cli/bench_cases.h"
#include "app/engine/wave_player.h"
#include "app/scene/editing/arrange.h"
#include "app/scene/editing/workspace.h"
#include "app/scene/files/scenes.h"
#include "sim/core/constants.h"

namespace phasor::cli {
namespace {

// Each gives corner i of so many, within a unit of the origin.
Vec2 star_corner(int i, int count) { return direction(kTwoPi * i / count) * (i % 2 == 0 ? 0.2 : 1); }
Vec2 comb_corner(int i, int count) { return rotated({1.4 * i / count - 0.7, i % 4 < 2 ? -0.7 : 0.7}, direction(0.6)); }
Vec2 scribble_corner(int i, int /*count*/) { return scattered_point(i * i % 100'003) * 2 - Vec2{1, 1}; }

}  // namespace

std::vector<Comparison> compare_many_corners(Processor& processor) {
  constexpr double kRadius = 2.5e-6;
  waves::Scene scene{.domain = {.size = {8e-6, 6e-6}, .cell = 33e-9},
                     .sources = {{.signal = {.frequency = kLightSpeed / 1e-6}}}};
  std::vector<Comparison> rows;
  for (const auto& [name, corner] :
       {std::pair("star", &star_corner), {"comb", &comb_corner}, {"scribble", &scribble_corner}}) {
    const auto milliseconds = [&](int count) {
      std::vector<Vec2> corners(count);
      for (int i = 0; i < count; ++i) corners[i] = corner(i, count) * kRadius;
      return 1e3 * median_seconds(processor, [&] {
               scene.objects = {{{waves::Polygon::through(corners)}, {.epsilon = 2.25}}};
               waves::Run(processor, scene).advance(1);
             });
    };
    const double many = milliseconds(10'000);
    const double few = milliseconds(100);
    rows.push_back({fmt::format("a {} of 10,000 corners", name), kMilliseconds, many, "one of 100", few});
  }
  return rows;
}

Comparison compare_dragging(Processor& processor, waves::Polarization polarization) {
  constexpr int kFrames = 600;
  constexpr int kFramesAcross = 120;
  const char* name = polarization == waves::Polarization::ez ? "Ez" : "Hz";
  edit::Notices notices;
  edit::Workspace workspace("waves",
                            io::load_scene("lens", {processor.is_cuda() ? "domain.cell=5nm" : "domain.cell=25nm",
                                                    fmt::format("domain.polarization={}", name)}),
                            notices);
  const waves::Scene scene = workspace.setup().waves()->scene;
  const waves::Grid grid(scene);
  const Buffer<picture::Pixel> pixels(processor, grid.plane_size());
  engine::WavePlayer player(processor);
  const auto show = [&](bool dragging) {
    engine::WaveReport report;
    player.serve({.setup = workspace.now().setup,
                  .seconds = 1.0 / 60,
                  .dragging = dragging,
                  .room = {grid.x.visible, grid.y.visible}},
                 pixels.data(), report);
    processor.finish();
  };
  for (int frame = 0; frame < 30; ++frame) show(false);
  const FrameTimes times = time_frames(kFrames, [&](int frame) {
    const double share = std::abs(std::remainder(frame + 1.0, 2 * kFramesAcross)) / kFramesAcross;
    workspace.revise([&](edit::Document& document, const edit::Setup& setup) {
      edit::move(document, setup, {scene.objects.back().id},
                 {.shift = Vec2{0.75, 0.1} * (share * scene.domain.size.x)});
    });
    workspace.commit(true);
    show(true);
  });
  const double rebuilt = 1e3 * median_seconds(processor, [&] { waves::Run(processor, scene).advance(1); });
  const std::string title = fmt::format("drag a lens {}x{} {}", grid.x.visible, grid.y.visible, name);
  return {title, kMilliseconds, times.slow, "building the run anew", rebuilt, times.median};
}

}  // namespace phasor::cli
