#include "sim/waves/solver/static_filter.h"

#include <limits>

#include "sim/waves/model/sent.h"

namespace phasor::waves {
namespace {

constexpr double kPeriods = 5;  // of the lowest frequency, which then lies outside the window's main lobe
constexpr double kMostSamples = 400;
constexpr int kPause = 1024;  // steps, for the edit's own ripples to go

// Blackman and Harris's four terms, whose side lobes are under −92 dB. The weights add up to 1.
double window_weight(int sample, int samples) {
  const double turn = kTwoPi * (sample + 0.5) / samples;
  return (0.35875 - 0.48829 * std::cos(turn) + 0.14128 * std::cos(2 * turn) - 0.01168 * std::cos(3 * turn)) /
         (0.35875 * samples);
}

}  // namespace

// It waits a little, so that a drag does not pay for means that it will spoil.
void StaticFilter::start(const Scene& scene, const Grid& grid, std::int64_t step) {
  const std::vector<double> frequencies = frequencies_in_use(scene);
  if (frequencies.empty()) return stop();
  const double longest = std::min(1e9, 1 / (frequencies.front() * grid.dt));
  const auto stride = static_cast<std::int64_t>(
      std::max({1.0, 0.3 / (frequencies.back() * grid.dt), kPeriods * longest / kMostSamples}));
  plan_ = {.next = step + 1 + static_cast<std::int64_t>(2 * longest),
           .stride = stride,
           .samples = 8 + static_cast<int>(kPeriods * longest / static_cast<double>(stride)),
           .rounds = 2};
  mean_.resize(0);
}

void StaticFilter::stop() {
  plan_ = {};
  mean_ = Buffer<float>(processor_);
}

std::int64_t StaticFilter::next_stop() const {
  return plan_.rounds > 0 ? plan_.next : std::numeric_limits<std::int64_t>::max();
}

bool StaticFilter::apply(Solver& solver) {
  if (plan_.taken == 0) mean_.reset(solver.state_bytes() / sizeof(float));
  solver.add_state_to(mean_.data(), static_cast<float>(window_weight(plan_.taken, plan_.samples)));
  plan_.next += plan_.stride;
  if (++plan_.taken < plan_.samples) return false;
  solver.subtract_from_state(mean_.data());
  plan_.taken = 0;
  plan_.next += kPause;
  mean_.resize(0);
  if (--plan_.rounds == 0) stop();
  return plan_.rounds > 0;
}

}  // namespace phasor::waves
