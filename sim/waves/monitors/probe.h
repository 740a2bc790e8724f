#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>

#include "sim/waves/monitors/taps.h"
#include "sim/waves/solver/checkpoint.h"

namespace phasor::waves {

// The fields at one point after every step.
class Probe {
 public:
  // The out-of-plane field, then the in-plane field's x and y parts, in V/m and A/m.
  using Sample = std::array<float, 3>;

  // It keeps the last `capacity` samples.
  Probe(std::int64_t step, std::size_t capacity) : first_step_(step + 1), capacity_(capacity) {}

  void connect(const Grid& grid, Vec2 point, Taps& taps);
  void take(std::span<const float> record, int steps);
  void transfer(Checkpoint& checkpoint) { checkpoint.keep(last_, samples_, first_step_); }

  [[nodiscard]] const std::deque<Sample>& samples() const { return samples_; }
  // The time of the first sample, in steps.
  [[nodiscard]] std::int64_t first_step() const { return first_step_; }

 private:
  std::array<std::vector<WeightedTap>, 3> taps_;
  std::array<double, 3> last_{};
  std::deque<Sample> samples_;
  std::int64_t first_step_;
  std::size_t capacity_;
};

}  // namespace phasor::waves
