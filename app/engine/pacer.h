#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace phasor::engine {

// Turns a speed into steps for each frame. Frames more than a quarter of a period apart seem to stand still or to run
// backwards, so a faster speed is made of whole periods, which cannot be seen, and a small part that can.
class Pacer {
 public:
  // `wanted` and `affordable` are in periods. What cannot be afforded is dropped, not saved up.
  std::int64_t steps(double wanted, double affordable, double steps_per_period) {
    constexpr double kMostShown = 0.25;
    constexpr double kShownWhenSkipping = 1.0 / 12;
    double periods = std::min({wanted, affordable, kMostShown});
    if (wanted > kMostShown && affordable >= 1 + kShownWhenSkipping) {
      owed_periods_ += wanted - kShownWhenSkipping;
      const double whole = std::floor(owed_periods_);
      owed_periods_ -= whole;
      periods = kShownWhenSkipping + std::min(whole, std::floor(affordable - kShownWhenSkipping));
    }
    return take(periods * steps_per_period);
  }

  // Steps that come to whole periods, and so cannot be seen.
  std::int64_t skip(double periods, double steps_per_period) { return take(std::floor(periods) * steps_per_period); }

 private:
  std::int64_t take(double steps) {
    owed_steps_ += steps;
    const double whole = std::floor(owed_steps_);
    owed_steps_ -= whole;
    return static_cast<std::int64_t>(whole);
  }

  double owed_periods_ = 0;
  double owed_steps_ = 0;
};

}  // namespace phasor::engine
