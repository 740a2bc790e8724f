#include "sim/waves/monitors/probe.h"

#include "sim/waves/solver/pass.h"

namespace phasor::waves {

void Probe::connect(const Grid& grid, Vec2 point, Taps& taps) {
  constexpr std::array kOrder{kCentre, kYFace, kXFace};
  for (std::size_t i = 0; i < kOrder.size(); ++i) {
    taps_[i] = taps.at(grid, kOrder[i], point);
    for (WeightedTap& tap : taps_[i]) tap.weight *= grid.to_si(kOrder[i]);
  }
}

// The faces are half a step behind the centres. A sample's are extrapolated until the next step allows the mean.
void Probe::take(std::span<const float> record, int steps) {
  for (int step = 0; step < steps; ++step) {
    std::array<double, 3> now{};
    Sample sample{};
    for (std::size_t i = 0; i < now.size(); ++i) {
      for (const auto& [tap, weight] : taps_[i]) now[i] += weight * record[tap * kBatchSteps + step];
      sample[i] = static_cast<float>(i == 0 ? now[i] : 1.5 * now[i] - 0.5 * last_[i]);
      if (i > 0 && !samples_.empty()) samples_.back()[i] = static_cast<float>((now[i] + last_[i]) / 2);
    }
    last_ = now;
    samples_.push_back(sample);
    if (samples_.size() > capacity_) {
      samples_.pop_front();
      ++first_step_;
    }
  }
}

}  // namespace phasor::waves
