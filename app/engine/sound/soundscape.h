#pragma once

#include "app/engine/sound/voice.h"
#include "app/scene/document/setup.h"
#include "sim/core/task.h"

namespace phasor::engine {

// What a scene sounds like. The picture runs far slower than life, so this comes from a run of its own.
struct Soundscape {
  // Steady tones are known everywhere, so a probe can be dragged through them.
  struct Field {
    double frequency = 0;
    std::vector<float> amplitudes;  // of the visible cells, top row first
  };

  std::vector<Field> fields{};
  std::optional<waves::Grid> grid{};
  std::shared_ptr<const std::vector<float>> recording{};  // at the probe, of anything else

  // With pressures as shares of `full`.
  [[nodiscard]] Sound at(Vec2 place, double full) const;
};

// If not, the probe's place counts.
bool sounds_steady(const waves::Scene& scene);
Task<Soundscape> sound_out(Processor& processor, waves::Scene scene, int probe);

}  // namespace phasor::engine
