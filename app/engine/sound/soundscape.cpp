#include "app/engine/sound/soundscape.h"

#include "app/engine/sound/wav.h"
#include "sim/waves/grid/stencil.h"
#include "sim/waves/model/tones.h"
#include "sim/waves/solver/run.h"

namespace phasor::engine {

Sound Soundscape::at(Vec2 place, double full) const {
  Sound sound{.recording = recording, .gain = 1 / full};
  if (!grid) return sound;
  const waves::Rect visible = grid->visible();
  for (const Field& field : fields) {
    double amplitude = 0;
    for (const auto& [cell, weight] : stencil(*grid, waves::kCentre, place)) {
      const int row = std::clamp(visible.y1 - 1 - cell.y, 0, visible.height() - 1);
      amplitude +=
          weight * field.amplitudes[row * visible.width() + std::clamp(cell.x - visible.x0, 0, visible.width() - 1)];
    }
    sound.tones.push_back({field.frequency, amplitude / full});
  }
  return sound;
}

bool sounds_steady(const waves::Scene& scene) {
  constexpr std::size_t kMostTones = 8;
  return !scene.has_pulse() && !scene.has_moving_source() && tones(scene).size() <= kMostTones;
}

// Each tone is run alone, and its field at two moments a quarter of a period apart gives its amplitude.
Task<Soundscape> sound_out(Processor& processor, waves::Scene scene, int probe) {
  constexpr double kShortestRecording = 0.7;  // seconds
  constexpr int kStepsInASlice = 64;
  if (!sounds_steady(scene)) {
    Task<waves::Curve> recording = record_probe(processor, scene, probe, std::max(scene.duration, kShortestRecording));
    while (recording.advance()) co_yield recording.progress();
    co_return Soundscape{.recording = std::make_shared<const std::vector<float>>(resampled(recording.finish()))};
  }
  scene.monitors.clear();
  Soundscape heard{.grid = waves::Grid(scene)};
  for (const double frequency : tones(scene)) {
    waves::Scene alone = scene;
    std::erase_if(alone.sources,
                  [&](const waves::Source& each) { return std::abs(each.signal.frequency / frequency - 1) > 1e-9; });
    waves::Run run(processor, alone);
    for (const double steady = 2 * sending_time(alone) + 2 * crossing_time(alone); run.time() < steady;
         run.advance(kStepsInASlice))
      co_yield 0;
    std::vector<float> amplitudes = run.visible_field();
    const std::int64_t quarter = std::max<std::int64_t>(1, run.grid().steps_in(0.25 / frequency));
    const double turn = kTwoPi * frequency * run.grid().dt * static_cast<double>(quarter);
    run.advance(quarter);
    for (auto own = amplitudes.begin(); const float later : run.visible_field()) {
      *own = static_cast<float>(std::hypot(*own, (later - *own * std::cos(turn)) / std::sin(turn)));
      ++own;
    }
    heard.fields.push_back({frequency, std::move(amplitudes)});
  }
  co_return heard;
}

}  // namespace phasor::engine
