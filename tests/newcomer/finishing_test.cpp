#include <gtest/gtest.h>

#include "tests/newcomer/exact.h"
#include "tests/newcomer/result.h"
#include "tests/support/scenes.h"

namespace phasor::test {
namespace {

using ::testing::IsSubstring;

TEST(Finishing, TonesAddUpHoweverCloseTheyAre) {
  for (const std::string name : {"two-tones", "close-tones"}) {
    const Result result = Result::of_file(name);
    double worst = 0;
    for (const double power : result.values("t"))
      worst = worse(worst, std::abs(power / (2e-6 * Result::kIntensity) - 1));
    expect_within("`" + name + "`: each tone's power", 100 * worst, 1, "%");
    expect_close("`" + name + "`: intensity", result.near("s", 0), 2 * Result::kIntensity, 0.2);
    // The closer pair beats once in a thousand periods.
    EXPECT_LT(result.outcome().run->time(), 200 * 589e-9 / kLightSpeed);
  }
}

TEST(Finishing, ASmallDomainWaitsForTheWavesFullStrength) {
  expect_close("`small-domain`: intensity", Result::of_file("small-domain").near("s", 0), Result::kIntensity, 0.1);
}

TEST(Finishing, AFilterPassesAllAtItsPeak) {
  const Result result = Result::of_file("filter");
  expect_close("`filter`: peak transmission", largest(result.values("t.transmission")), 1, 1);
  EXPECT_TRUE(result.outcome().settled);
  EXPECT_EQ(result.warnings(), "");
}

// The file's own frequencies are too far apart to meet the peak, so they are taken closely about it, as in Meep's run.
TEST(Finishing, ACavityInAGuideRingsDown) {
  const Result result =
      Result::of_file("cavity-stopped-early", {"monitor.t.frequencies={from='70 THz', to='70.6 THz', count=41}"});
  expect_close("`cavity-stopped-early`: peak transmission, against Meep", largest(result.values("t.transmission")),
               0.9315);
}

TEST(Finishing, ASteepWaveSettles) {
  const double exact = stack_shares({{3.5 * 3.5}}, 1, std::sin(80 * kDegree), false).passed;
  expect_close("`steep-angle-unsettled`: transmission",
               Result::of_file("steep-angle-unsettled").values("t.transmission")[0], exact);
}

TEST(Finishing, EveryModeOfABoxIsFound) {
  const std::vector<double> found = Result::of_file("box-resonances").curve("q").x.values;
  const std::vector<Vec2> modes{{3, 1}, {1, 2}, {2, 2}, {4, 1}, {3, 2}};
  ASSERT_EQ(found.size(), modes.size());
  for (std::size_t i = 0; i < modes.size(); ++i)
    EXPECT_NEAR(found[i] / (kLightSpeed / 2 * std::hypot(modes[i].x, modes[i].y / 0.6)), 1, 0.001);
}

TEST(Finishing, EveryModeOfARingIsFound) {
  const Result result = Result::of_file("ring-missing-modes");
  // The exact series, in cycles for each micrometre of vacuum.
  for (const auto& [mode, quality] : {std::pair(0.11819, 77.3), {0.14743, 343.9}, {0.17578, 1634.0}}) {
    const waves::Curve& curve = result.curve("q");
    const auto nearest = std::ranges::min_element(
        curve.x.values, {}, [wanted = mode * kLightSpeed / 1e-6](double each) { return std::abs(each - wanted); });
    ASSERT_NE(nearest, curve.x.values.end());
    EXPECT_NEAR(*nearest * 1e-6 / kLightSpeed / mode, 1, 0.004);
    EXPECT_NEAR(curve.y[1].values[nearest - curve.x.values.begin()] / quality, 1, 0.05);
  }
}

// Its peak is 1/30,000 of its frequency wide, and the light would take 100,000 periods to leak out.
TEST(Finishing, ASlowRingDownIsFinishedWithoutWaitingForIt) {
  const Result result(R"(
    domain = { size = [4, 0.05], cell = 0.0125, boundary = { x = "absorbing", y = "periodic" } }
    object = [{ shape = "rectangle", center = [-0.25, 0], size = [0.0125, 1], material = { drude = { frequency = 1.5e10 } } },
              { shape = "rectangle", center = [0.25, 0], size = [0.0125, 1], material = { drude = { frequency = 1.5e10 } } }]
    source = [{ type = "plane", wavelength = 1, waveform = "pulse" }]
    monitor = [{ type = "flux", name = "t", from = [1, -1], to = [1, 1], measure = "transmission" },
               { type = "flux", name = "r", from = [-1, -1], to = [-1, 1], measure = "reflection" }])");
  EXPECT_TRUE(result.outcome().settled);
  EXPECT_LT(result.outcome().run->time(), 5000 / kLightSpeed);
  for (std::size_t f = 0; f < result.values("t").size(); ++f)
    EXPECT_NEAR(result.values("t.transmission")[f] + result.values("r.reflection")[f], 1, 1e-3);
}

TEST(Finishing, AGivenDurationIsHonouredAndItsCureIsNamed) {
  const Result result = Result::of_file("filter", {"domain.duration=100fs", "domain.cell=20nm"});
  EXPECT_NEAR(result.outcome().run->time(), 100e-15, result.outcome().run->grid().dt);
  EXPECT_FALSE(result.outcome().settled);
  EXPECT_PRED_FORMAT2(IsSubstring, "domain.duration", result.warnings());
  EXPECT_LT(largest(result.values("t.transmission")), 1);
}

// A source on the resonance of a box without loss.
TEST(Finishing, AReadingThatNeverBecomesFinalHasNoValue) {
  const Result result(R"toml(
    domain = { size = [1, 1], cell = 0.1, boundary = "metal" }
    source = [{ type = "point", center = [0.1, 0.2], frequency = "c / (0.07 * pi) * asin(0.7 * sqrt(2) * sin(0.05 * pi)) / 1 rad / 1 m" }]
    monitor = [{ type = "screen", name = "s", from = [0, -0.4], to = [0, 0.4] }, { type = "probe", name = "p", center = [0, 0] }])toml");
  const waves::Run& run = *result.outcome().run;
  EXPECT_EQ(run.step(), step_bound(run.scene(), run.grid()));
  EXPECT_FALSE(result.outcome().settled);
  EXPECT_TRUE(std::ranges::all_of(result.values("s"), [](double value) { return std::isnan(value); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "still changing", result.warnings());
}

}  // namespace
}  // namespace phasor::test
