#include "sim/waves/solver/noise_filter.h"

#include <limits>

#include "sim/core/for_each.h"

namespace phasor::waves {
namespace {

constexpr int kStride = 32;
constexpr int kDuration = 1024;  // steps

}  // namespace

void NoiseFilter::start(const Grid& grid, std::int64_t step) {
  area_ = grid.all().grown(-1);
  last_step_ = step + kDuration;
  scratch_.resize(2 * grid.plane_size());
}

// The stops are uneven, since a ripple that kept time with even ones would escape.
std::int64_t NoiseFilter::next_stop(std::int64_t step) const {
  if (area_.empty()) return std::numeric_limits<std::int64_t>::max();
  const auto stop = [](std::int64_t n) { return n * kStride + n * n % 13; };
  return stop(step / kStride) > step ? stop(step / kStride) : stop(step / kStride + 1);
}

void NoiseFilter::apply(const Solver& solver, std::int64_t step) {
  // It also dents the sharp field at a source, so it fades out, or its last strokes would leave ripples of their own.
  const float left = clamped(2 * static_cast<float>(last_step_ - step) / kDuration, 0.0F, 1.0F);
  using Stage = FilterSweep::Stage;
  for (const Solver* part = &solver; part; part = part->imaginary()) {
    for (const Stage stage : {Stage::divergence, Stage::curvature, Stage::correction}) {
      for_each(
          processor_, area_.width(), area_.height(),
          FilterSweep{part->view(), area_, scratch_.data(), scratch_.data() + scratch_.size() / 2, stage, left * left});
    }
  }
  if (step >= last_step_) stop();
}

}  // namespace phasor::waves
