#include <fmt/format.h>

#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

IN_BOTH_POLARIZATIONS(Sources);

// A wavelength of 1 m in 40 cells, travelling along a narrow periodic strip.
constexpr const char* kStrip = R"(
  domain = { size = [8, 0.2], cell = 0.025, boundary = { x = "absorbing", y = "periodic" } }
  source = [{ type = "line", from = [-3.0125, -0.1], to = [-3.0125, 0.1], wavelength = 1 }]
  monitor = [{ type = "probe", name = "p", center = [1.0125, 0] }])";
constexpr double kPeriod = 1 / kLightSpeed;

std::complex<double> settled_amplitude(const Scene& scene, std::size_t column = 0) {
  waves::Run run(test::best_processor(), scene);
  run.advance(3000);
  const std::vector<double> trace = test::trace_of(run, 0, column);
  return test::amplitude_at(std::span(trace).last(1200), scene.sources[0].signal.frequency * run.grid().dt);
}

TEST_P(Sources, ALineSendsItsAmplitudeWithTheImpedanceOfVacuum) {
  const auto out_of_plane = settled_amplitude(scene(kStrip));
  const auto in_plane = settled_amplitude(scene(kStrip), 2);
  EXPECT_NEAR(std::abs(is_ez() ? out_of_plane : in_plane), 1, 0.01);
  // Travelling toward +x, Ez = −ηHy and Ey = ηHz.
  const auto impedance = is_ez() ? -out_of_plane / in_plane : in_plane / out_of_plane;
  EXPECT_NEAR(std::abs(impedance / kVacuumImpedance - 1.0), 0, 0.01);
}

TEST_P(Sources, APointRadiatesAHankelFunction) {
  const Scene open = scene(R"(
    domain = { size = [6, 6], cell = 0.025 }
    source = [{ type = "point", center = [-0.9875, 0.0125], wavelength = 1 }]
    monitor = [{ type = "probe", name = "p", center = [0.5125, 2.0125] }])");
  const double exact = kPi * std::hypot(std::cyl_bessel_j(0, kTwoPi * 2.5), std::cyl_neumann(0, kTwoPi * 2.5));
  EXPECT_NEAR(std::abs(settled_amplitude(open)) * (is_ez() ? 1 : kVacuumImpedance) / exact, 1, 0.01);
}

TEST_P(Sources, APositivePhaseLeads) {
  const auto turn = settled_amplitude(scene(kStrip, {"source.0.phase=60"})) / settled_amplitude(scene(kStrip));
  EXPECT_NEAR(std::arg(turn) / kDegree, -60, 0.05);
}

TEST_P(Sources, SwitchingOnDoesNotRing) {
  waves::Run run(test::best_processor(), scene(kStrip));
  test::run_for(run, 30 * kPeriod);
  const std::vector<double> trace = test::trace_of(run);
  EXPECT_LT(test::largest(trace), 1.003 * test::largest(std::span(trace).last(500)));
}

TEST_P(Sources, DraggingFrequencyAndPhaseMakesNoBurst) {
  Scene dragged = scene(kStrip);
  waves::Run run(test::best_processor(), dragged);
  run.advance(20000);
  const double before = test::largest(test::trace_of(run));
  for (int frame = 0; frame < 200; ++frame) {
    dragged.sources[0].signal.frequency *= 1.002;
    if (frame == 100) dragged.sources[0].signal.phase = kPi;
    run.update(dragged);
    run.advance(7);
  }
  run.advance(600);
  EXPECT_LT(test::largest(test::trace_of(run)), 1.05 * before);
}

TEST_P(Sources, AJumpLeavesNoCheckerboard) {
  Scene open = scene(R"(
    domain = { size = [8, 6], cell = 0.05 }
    source = [{ type = "point", center = [-2.025, 0.025], wavelength = 1.5 }])");
  waves::Run run(test::best_processor(), open);
  for (const double x : {-0.525, 0.975, 2.025}) {
    run.advance(310);
    std::get<PointSource>(open.sources[0].kind).center.x = x;
    run.update(open);
  }
  open.sources[0].signal.amplitude = 0;
  run.update(open);
  run.advance(1500);
  EXPECT_LT(test::largest(run.solver().read_field(kCentre)), 0.005);  // less than one shade of the picture
}

TEST_P(Sources, APulseHasItsStatedEnvelope) {
  waves::Run run(test::best_processor(), scene(kStrip, {"source.0.waveform=pulse", "source.0.bandwidth=3e7"}));
  test::run_for(run, 50 * kPeriod);
  const std::vector<double> trace = test::trace_of(run);
  std::array<double, 3> moments{};
  for (std::size_t i = 0; i < trace.size(); ++i) {
    const double time = static_cast<double>(i + 1) * run.grid().dt - 4.025 * kPeriod;
    for (int n = 0; n < 3; ++n) moments[n] += trace[i] * trace[i] * std::pow(time, n);
  }
  const double peak = moments[1] / moments[0];
  EXPECT_NEAR(peak * 3e7, 2, 0.005);
  EXPECT_NEAR(std::sqrt(2 * (moments[2] / moments[0] - peak * peak)) * 3e7, 0.375, 0.002);
}

TEST_P(Sources, NanometresAndKilometresGiveOnePattern) {
  const auto field_at = [](const char* unit) {
    waves::Run run(test::best_processor(), scene(fmt::format(R"(
      domain = {{ size = ["6 {0}", "4 {0}"], cell = "0.05 {0}" }}
      object = [{{ shape = "circle", center = ["1 {0}", 0], radius = "0.73 {0}", material = {{ index = 1.5 }} }}]
      source = [{{ type = "point", center = ["-2 {0}", "0.31 {0}"], wavelength = "1 {0}" }}])",
                                                             unit)));
    run.advance(500);
    return run.visible_field();
  };
  std::vector<float> difference = field_at("nm");
  const std::vector<float> large = field_at("km");
  for (std::size_t i = 0; i < large.size(); ++i) difference[i] -= large[i];
  EXPECT_LT(test::largest(difference), 1e-5 * test::largest(large));
}

}  // namespace
}  // namespace phasor::waves
