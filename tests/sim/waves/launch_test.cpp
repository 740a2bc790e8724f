#include <fmt/format.h>

#include "sim/core/errors.h"
#include "tests/support/scenes.h"

// The sources that send a wave one way. The wavelength is 1 m.
namespace phasor::waves {
namespace {

IN_BOTH_POLARIZATIONS(Launch);

constexpr const char* kInsetPlane = R"(
  domain = { size = [9, 7], cell = 0.05 }
  source = [{ type = "plane", wavelength = 1, inset = 1 }])";

// The root of each cell's summed squares over some steps: in proportion to its amplitude.
class Exposure {
 public:
  Exposure(waves::Run& run, int steps) : grid_(run.grid()), sums_(grid_.plane_size()) {
    for (int step = 0; step < steps; ++step) {
      run.advance(1);
      const std::vector<float> field = run.solver().read_field(kCentre);
      for (std::size_t i = 0; i < field.size(); ++i) sums_[i] += field[i] * field[i];
    }
  }

  [[nodiscard]] std::ranges::minmax_result<double> where(const std::function<bool(Vec2)>& wanted) const {
    std::vector<double> found;
    for (int y = grid_.visible().y0; y < grid_.visible().y1; ++y) {
      for (int x = grid_.visible().x0; x < grid_.visible().x1; ++x) {
        if (wanted(grid_.position(kCentre, x, y))) found.push_back(std::sqrt(sums_[grid_.offset(x, y)]));
      }
    }
    return std::ranges::minmax(found);
  }

 private:
  Grid grid_;
  std::vector<double> sums_;
};

bool in_box(Vec2 point) { return std::abs(point.x) < 3.5 && std::abs(point.y) < 2.5; }

Readings readings_after(const Scene& scene, int steps) {
  waves::Run run(test::best_processor(), scene);
  run.advance(steps);
  return read_monitors(run);
}

double measure(const Scene& scene, int steps, const std::string& expression) {
  const Readings readings = readings_after(scene, steps);
  return Expression(expression).evaluate(measuring_scope({}, scene.monitors, readings)).value;
}

TEST_P(Launch, APlaneWaveIsFlatAndDoesNotLeak) {
  for (const int angle : {0, 30, 45}) {
    double ripple = 0;
    double leak = -HUGE_VAL;
    for (const bool pulsed : {false, true}) {
      waves::Run run(test::best_processor(),
                     scene(kInsetPlane, {fmt::format("source.0.angle={}", angle),
                                         pulsed ? "source.0.waveform=pulse" : "source.0.phase=0"}));
      run.advance(pulsed ? 0 : 700);
      const Exposure exposure(run, pulsed ? 520 : 200);  // 200 steps are seven periods
      const auto [least, most] = exposure.where(in_box);
      if (!pulsed) {
        EXPECT_NEAR(most / 10, 1, 0.005);
      }
      ripple = test::worse(ripple, 100 * (most / least - 1));
      leak = test::worse(leak, test::decibels(exposure.where(std::not_fn(in_box)).max / most));
    }
    expect_within(fmt::format("Plane wave at {}°, ripple, 20 cells, steady and pulsed", angle), ripple, 1);
    expect_within(fmt::format("Plane wave at {}°, leak", angle), leak, -60, "dB");
  }
}

TEST_P(Launch, APlaneWaveComesFromAnyQuarterAndFillsTheDomain) {
  for (const int angle : {90, 143, 180, 251, -20}) {
    waves::Run run(test::best_processor(),
                   scene(kInsetPlane, {fmt::format("source.0.angle={}", angle), "source.0.inset=0",
                                       "domain.background={index=1.333}", "source.0.amplitude=2"}));
    run.advance(900);
    const auto [least, most] = Exposure(run, 200).where([](Vec2) { return true; });
    EXPECT_NEAR(least / 20 / (is_ez() ? 1 : 1.333), 1, 0.005) << angle;
    EXPECT_NEAR(most / least, 1, 0.005) << angle;
  }
}

TEST_P(Launch, APlaneWaveStopsAtAWallThatSpansTheDomain) {
  double leak = 0;
  for (const int angle : {0, 30, 45, 70}) {
    waves::Run run(
        test::best_processor(),
        scene(kInsetPlane, {fmt::format("source.0.angle={}", angle), "source.0.inset=0",
                            "object=[{shape='rectangle', center=[0, 0], size=[0.2, 7], material='metal'}]"}));
    run.advance(900);
    const Exposure exposure(run, 200);
    EXPECT_GT(exposure.where([](Vec2 point) { return point.x < -1; }).max / 10, 1.5);
    leak = test::worse(leak, 100 * exposure.where([](Vec2 point) { return point.x > 0.2; }).max / 10);
  }
  expect_within("Plane wave behind a metal wall, 0° to 70° (1% is −40 dB)", leak, 1);
}

TEST_P(Launch, APlaneWaveInAPoorConductorDecaysByItsSkinDepth) {
  const Scene lossy = scene(kInsetPlane, {"domain.cell=0.025", "domain.size=[4, 0.1]", "source.0.inset=0",
                                          "domain.boundary.y=periodic", "domain.background={conductivity=0.005}",
                                          "monitor=[{type='screen', name='s', from=[-1.5, 0], to=[1.5, 0]}]"});
  const double exact = 1 / (kTwoPi * std::sqrt(std::complex<double>(1, 0.005 * kVacuumImpedance / kTwoPi)).imag());
  expect_within("Skin depth, 40 cells", 100 * std::abs(measure(lossy, 2000, "decay_length(s)") / exact - 1), 1);
}

TEST(PlaneWave, AnAngleThatTheEdgesRuleOutSuggestsABeam) {
  try {
    test::scene_of(kInsetPlane, {"domain.boundary.y=metal", "source.0.angle=30"});
    ADD_FAILURE();
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find("beam"), std::string::npos);
  }
}

TEST_P(Launch, ABeamHasItsWaistAtItsFocusAndGoesOneWay) {
  for (const int angle : {0, 30}) {
    const Vec2 way = direction(angle * kDegree);
    const auto line = [&](const char* name, double along) {
      const Vec2 from = way * along - left_of(way) * 3;
      const Vec2 to = way * along + left_of(way) * 3;
      return fmt::format("{{type='screen', name='{}', from=[{}, {}], to=[{}, {}]}}", name, from.x, from.y, to.x, to.y);
    };
    const Readings readings = readings_after(
        scene(kInsetPlane,
              {"domain.size=[16, 16]",
               fmt::format("source=[{{type='beam', wavelength=1, waist=1.2, focus=6, angle={}, center=[{}, {}]}}]",
                           angle, -4 * way.x, -4 * way.y),
               fmt::format("monitor=[{}, {}]", line("focus", 2), line("behind", -5))}),
        900);
    const Curve& focus = readings[0][0];
    const double peak = test::largest(focus.y[0].values);
    EXPECT_NEAR(peak * 2 * kVacuumImpedance, 1, 0.03);
    const double power = std::accumulate(focus.y[0].values.begin(), focus.y[0].values.end(), 0.0) *
                         (focus.x.values[1] - focus.x.values[0]);
    EXPECT_NEAR(power / peak / std::sqrt(kPi / 2), 1.2, 0.025);
    EXPECT_LT(test::largest(readings[1][0].y[0].values), 1e-5 * peak);
  }
}

TEST_P(Launch, AModeTravelsOneWayWithTheSlabsIndex) {
  constexpr double kHalfWidth = 0.3;
  const std::string monitors = R"(monitor=[
      {type="line", name="along", from=[-1.5, 0.17], to=[2.9, 0.17]},
      {type="flux", name="back", from=[-2.5, -2], to=[-2.5, 2]},
      {type="flux", name="near", from=[-1.5, -2], to=[-1.5, 2]},
      {type="flux", name="core", from=[2.5, -1.2], to=[2.5, 1.2]}])";
  for (const int order : {0, 1}) {
    const Scene guide = scene(
        kInsetPlane,
        {"domain.cell=0.02", "domain.size=[6, 4]",
         "object=[{shape='rectangle', center=[0, 0], size=[9, 0.6], material={index=1.8}}]",
         fmt::format("source=[{{type='mode', center=[-2, 0], width=3.6, order={}, wavelength=1}}]", order), monitors});
    // The slab's mode equation, by bisection on the effective index.
    double low = 1;
    double high = 1.8;
    for (int round = 0; round < 50; ++round) {
      const double n = (low + high) / 2;
      const double inside = std::sqrt(1.8 * 1.8 - n * n);
      (kTwoPi * kHalfWidth * inside >
               order * kPi / 2 + std::atan((is_ez() ? 1 : 1.8 * 1.8) * std::sqrt(n * n - 1) / inside)
           ? low
           : high) = n;
    }
    const Readings readings = readings_after(guide, 3000);
    const double wavelength =
        Expression("node_spacing(along)").evaluate(measuring_scope({}, guide.monitors, readings)).value;
    expect_within(fmt::format("Slab mode {}, effective index, 50 cells", order),
                  100 * std::abs(1 / wavelength / low - 1), 0.5);
    const double sent = readings[2][0].y[0].values[0];
    EXPECT_LT(std::abs(readings[1][0].y[0].values[0]), 1e-4 * sent);
    EXPECT_NEAR(readings[3][0].y[0].values[0] / sent, 1, 0.002);
  }
}

TEST(Mode, WithNoGuideWarns) {
  const waves::Run run(test::best_processor(),
                       test::scene_of(kInsetPlane, {"source=[{type='mode', center=[0, 0], width=3, wavelength=1}]"}));
  ASSERT_EQ(run.warnings().size(), 1U);
  EXPECT_NE(run.warnings()[0].find("no guided mode"), std::string::npos);
}

TEST_P(Launch, ADipoleRadiatesSineSquared) {
  const Curve far =
      readings_after(scene(kInsetPlane, {"domain.cell=0.025", "domain.size=[3, 3]",
                                         "source=[{type='dipole', center=[0.11, 0.07], angle=20, wavelength=1}]",
                                         "monitor=[{type='far_field', name='far', center=[0, 0], size=[2, 2]}]"}),
                     1500)[0][0];
  std::vector<double> errors;
  for (std::size_t i = 0; i < far.x.values.size(); ++i)
    errors.push_back(far.y[0].values[i] * 2 * kVacuumImpedance -
                     std::pow(std::sin((far.x.values[i] - 20) * kDegree), 2));
  expect_within("Dipole pattern, of its peak, 40 cells", 100 * test::largest(errors), 1);
}

TEST_P(Launch, AnArraySteersByItsPhaseStep) {
  const Scene array =
      scene(kInsetPlane, {"source=[{type='array', center=[0, 0], count=10, spacing=0.45, phase_step=70, wavelength=1}]",
                          "monitor=[{type='far_field', name='far', center=[0, 0], size=[2, 6]}]"});
  EXPECT_NEAR(measure(array, 900, "peak(far, -90, 90)"), std::asin(70 / 360.0 / 0.45) / kDegree, 0.15);
}

TEST_P(Launch, AMovingSourceIsDopplerShifted) {
  const Scene moving =
      scene(kInsetPlane, {"domain.size=[30, 2]",
                          "source=[{type='moving', from=[-5, 0], to=[5, 0], speed='0.3 * c', wavelength=1.5}]",
                          "monitor=[{type='line', name='ahead', from=[4, 0], to=[13, 0]}, {type='line', name='behind', "
                          "from=[-14, 0], to=[-1, 0]}]"});
  EXPECT_NEAR(measure(moving, 750, "node_spacing(ahead)"), 1.5 * 0.7, 0.02);
  EXPECT_NEAR(measure(moving, 750, "node_spacing(behind)"), 1.5 * 1.3, 0.03);
}

}  // namespace
}  // namespace phasor::waves
