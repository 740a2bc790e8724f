#include <fmt/format.h>

#include "app/cli/bench_cases.h"
#include "app/edit/arrange.h"
#include "app/edit/workspace.h"
#include "app/io/scenes.h"
#include "app/play/wave_player.h"

namespace phasor::cli {

Comparison compare_dragging(Processor& processor, waves::Polarization polarization) {
  constexpr int kFrames = 600;
  constexpr int kFramesAcross = 120;
  const char* name = polarization == waves::Polarization::ez ? "Ez" : "Hz";
  edit::Workspace workspace(io::load_scene("lens", {processor.is_cuda() ? "domain.cell=5nm" : "domain.cell=25nm",
                                                    fmt::format("domain.polarization={}", name)}));
  const waves::Scene scene = workspace.setup().waves()->scene;
  const waves::Grid grid(scene);
  const Buffer<picture::Pixel> pixels(processor, grid.plane_size());
  play::WavePlayer player(processor);
  const auto show = [&](bool dragging) {
    play::Report report;
    player.serve({.setup = workspace.page().setup,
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
  return {fmt::format("drag a lens {}x{} {}", grid.x.visible, grid.y.visible, name),
          "ms",
          times.slow,
          "building the run anew",
          rebuilt,
          rebuilt / times.slow,
          times.median};
}

}  // namespace phasor::cli
