#pragma once

#include <cstdint>

#include "sim/core/buffer.h"
#include "sim/waves/solver/solver.h"

namespace phasor::waves {

// Let f̄ be the faces at the centres' time, and A = −gain·∇ gain·div the update's own operator, with eigenvalues from 0
// to 4. The three sweeps make f̄ ← (1 − A²/12) f̄, faded out at the area's rim, which can only take energy away.
struct FilterSweep {
  enum class Stage { divergence, curvature, correction };

  Pass pass;
  Rect area;
  float* divergence = nullptr;
  float* curvature = nullptr;
  Stage stage = Stage::divergence;
  float strength = 1;

  PHASOR_HD void operator()(int column, int row) const {
    constexpr float kFadeCells = 20;
    const auto fade_along = [](int i, int count) {
      return clamped(static_cast<float>(std::min(i, count - 1 - i)) / kFadeCells, 0.0F, 1.0F);
    };
    const float fade = fade_along(column, area.width()) * fade_along(row, area.height());
    const int at = pass.offset(area.x0 + column, area.y0 + row);
    const float gain = pass.planes[gain_plane(kCentre)][at];
    const auto slope = [&](const float* values, Component face, int from) {
      return pass.planes[gain_plane(face)][from] * (values[from + (face == kXFace ? 1 : pass.pitch)] - values[from]);
    };
    const auto spread = [&](const auto& on_face) {
      return on_face(kXFace, at) - on_face(kXFace, at - 1) + on_face(kYFace, at) - on_face(kYFace, at - pass.pitch);
    };
    if (stage == Stage::divergence) {
      divergence[at] = fade * gain * spread([&](Component face, int i) {
                         return pass.in.field[face][i] + slope(pass.in.field[kCentre], face, i) / 2;
                       });
    } else if (stage == Stage::curvature) {
      curvature[at] =
          fade > 0 ? fade * gain * spread([&](Component face, int i) { return slope(divergence, face, i); }) : 0;
    } else if (column + 1 < area.width() && row + 1 < area.height()) {
      pass.in.field[kXFace][at] -= slope(curvature, kXFace, at) * strength / 12;
      pass.in.field[kYFace][at] -= slope(curvature, kYFace, at) * strength / 12;
    }
  }
};

// Moving a wall or a source cuts the wave, which makes ripples two cells long. The grid cannot carry those away, so
// they would stay for ever. This damps them for a while after an edit; a wave of 20 cells loses under 1% in all.
class NoiseFilter {
 public:
  explicit NoiseFilter(Processor& processor) : processor_(processor) {}

  void start(const Grid& grid, std::int64_t step);
  void stop() { area_ = {}; }
  [[nodiscard]] std::int64_t next_stop(std::int64_t step) const;
  void apply(const Solver& solver, std::int64_t step);
  void transfer(Checkpoint& checkpoint) { checkpoint.keep(area_, last_step_); }

 private:
  Processor& processor_;
  Buffer<float> scratch_{processor_};
  Rect area_;
  std::int64_t last_step_ = 0;
};

}  // namespace phasor::waves
