#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>

#include "sim/waves/monitors/taps.h"
#include "sim/waves/solver/checkpoint.h"
#include "sim/waves/solver/pass.h"

namespace phasor::waves {

// The fields at one point after every step.
class Probe {
 public:
  // The out-of-plane field, then the in-plane field's x and y parts, as Grid::to_si() gives them.
  using Sample = std::array<float, 3>;

  explicit Probe(std::int64_t step) : first_step_(step + 1) {}

  void connect(const Grid& grid, Vec2 point, Taps& taps) {
    const std::array order{kCentre, grid.vector_faces()[0], grid.vector_faces()[1]};
    for (std::size_t i = 0; i < order.size(); ++i) {
      taps_[i] = taps.at(grid, order[i], point);
      for (WeightedTap& tap : taps_[i]) tap.weight *= grid.to_si(order[i]);
    }
  }

  // The faces are half a step behind the centres. A sample's are extrapolated until the next step allows the mean.
  void take(std::span<const float> record, int steps) {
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
      while (samples_.size() > capacity_) {
        samples_.pop_front();
        ++first_step_;
      }
    }
  }

  // It keeps only the last so many samples.
  void hold(std::size_t capacity) { capacity_ = capacity; }
  void transfer(Checkpoint& checkpoint) { checkpoint.keep(last_, samples_, first_step_); }

  [[nodiscard]] const std::deque<Sample>& samples() const { return samples_; }
  // The time of the first sample, in steps.
  [[nodiscard]] std::int64_t first_step() const { return first_step_; }

 private:
  std::array<std::vector<WeightedTap>, 3> taps_;
  std::array<double, 3> last_{};
  std::deque<Sample> samples_;
  std::int64_t first_step_;
  std::size_t capacity_ = 0;
};

}  // namespace phasor::waves
