#include "app/engine/pacer.h"

#include <gtest/gtest.h>

namespace phasor::engine {
namespace {

constexpr double kStepsPerPeriod = 57.3;

TEST(Pacer, KeepsTheSpeedAndNeverSeemsToRunBackwards) {
  for (const double periods_per_second : {0.1, 2.0, 14.0, 30.0, 60.0, 1000.0}) {
    Pacer pacer;
    double total = 0;
    for (int frame = 0; frame < 6000; ++frame) {
      const double periods =
          static_cast<double>(pacer.steps(periods_per_second / 60, 1e9, kStepsPerPeriod)) / kStepsPerPeriod;
      total += periods;
      EXPECT_LE(periods - std::floor(periods), 0.25 + 1 / kStepsPerPeriod);
    }
    EXPECT_NEAR(total / 100 / periods_per_second, 1, 0.01);
  }
}

TEST(Pacer, ASlowMachineTakesFewerSteps) {
  Pacer pacer;
  for (const double affordable : {0.05, 0.9, 3.5}) {
    EXPECT_LE(static_cast<double>(pacer.steps(20, affordable, kStepsPerPeriod)), affordable * kStepsPerPeriod + 1);
  }
}

}  // namespace
}  // namespace phasor::engine
