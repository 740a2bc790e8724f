#include <fmt/format.h>
#include "sim/waves/solver/finish.h"
#include "sim/waves/theory/checks/curve_measures.h"
#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

Readings final_readings(const Scene& scene) {
  FinishedRun outcome = finish(test::best_processor(), scene);
  EXPECT_TRUE(outcome.settled);
  return std::move(outcome.readings);
}

// In percent, of the peaks in the first probe's spectrum.
double worst_note(const Scene& scene, double seconds, const std::vector<double>& notes) {
  waves::Run run(test::best_processor(), scene);
  test::run_for(run, seconds);
  const std::vector<double> trace = test::trace_of(run);
  double worst = 0;
  for (const double note : notes)
    worst = test::worse(worst, 100 * std::abs(test::peak_near(trace, run.grid().dt, note) / note - 1));
  return worst;
}

TEST(Sound, RingsInARoomsModes) {
  constexpr const char* kRoom = R"(
    domain = { wave = "sound", size = [5, 3], cell = 0.05, boundary = "wall" }
    source = [{ type = "point", center = [1.57, 0.86], frequency = 90, waveform = "pulse", bandwidth = 180 }]
    monitor = [{ type = "probe", name = "p", center = [-1.86, -1.02] }])";
  const auto mode = [](double speed, double m, double n) { return speed / 2 * std::hypot(m / 5, n / 3); };
  test::expect_within("Sound: a room's modes, 100×60 cells",
                      worst_note(test::scene_of(kRoom), 2.5, {mode(343, 1, 0), mode(343, 0, 1), mode(343, 2, 1)}), 0.5,
                      "%");
  test::expect_within("Sound: a room's modes, in helium",
                      worst_note(test::scene_of(kRoom, {"domain.background=helium", "source.0.frequency=200"}), 1,
                                 {mode(1007, 1, 0), mode(1007, 2, 1)}),
                      0.5, "%");
  test::expect_within("Sound: a room's modes, with two open ends",
                      worst_note(test::scene_of(kRoom, {"domain.boundary={x='open', y='wall'}"}), 2.5,
                                 {mode(343, 1, 0), mode(343, 2, 1)}),
                      0.5, "%");
}

// Of the power, from the half x > 0.
double reflection(const std::string& wave, const std::string& material, double frequency, double angle = 0) {
  const double height = angle > 0 ? 343 / frequency / std::sin(angle * kDegree) : 0.1;
  const Scene scene =
      test::scene_of(fmt::format(R"(
    domain = {{ wave = "{0}", size = [2, {4}], cell = 0.005, boundary = {5} }}
    object = [{{ shape = "rectangle", center = [2, 0], size = [4, 9], material = {1} }}]
    source = [{{ type = "plane", frequency = {2}, angle = {3}, amplitude = 0.01 }}]
    monitor = [{{ type = "flux", name = "r", from = [-0.5, "-{4} m / 2"], to = [-0.5, "{4} m / 2"], measure = "reflection" }}])",
                                 wave, material, frequency, angle, height,
                                 wave == "sound" ? "{ x = 'absorbing', y = 'periodic' }" : "'absorbing'"));
  return principal(final_readings(scene).at(0)).y[0].values.at(0);
}

double reflection_error(double measured, double before, double after) {
  return 100 * std::abs(measured / std::pow((after - before) / (after + before), 2) - 1);
}

TEST(Sound, IsReflectedByAChangeOfImpedance) {
  constexpr double kAir = 343 * 1.204;
  for (const auto& [what, material, impedance] : {std::tuple("speed", "{ speed = 600 }", 600 * 1.204),
                                                  {"density", "{ density = 4 }", 343.0 * 4},
                                                  {"both, into helium", "'helium'", 1007 * 0.1664}})
    test::expect_within(fmt::format("Sound: reflection at a change of {}", what),
                        reflection_error(reflection("sound", material, 343), kAir, impedance), 0.5, "%");
  EXPECT_LT(reflection("sound", "{ speed = 686, density = 0.602 }", 343), 1e-5) << "the same impedance";
  EXPECT_NEAR(reflection("sound", "'water'", 343), 1 - 4 * kAir / (1482 * 998.2), 2e-4);
}

TEST(Sound, IsReflectedAtASlantAsRayleighFound) {
  const double inside = std::asin(std::sin(40 * kDegree) * 250 / 343);
  test::expect_within("Sound: reflection at 40°",
                      reflection_error(reflection("sound", "{ speed = 250, density = 6 }", 500, 40),
                                       343 * 1.204 / std::cos(40 * kDegree), 250 * 6 / std::cos(inside)),
                      0.5, "%");
}

TEST(Sound, HasItsPressureInPascalsAndItsVelocityInMetresASecond) {
  const Scene scene = test::scene_of(R"(
    domain = { wave = "sound", size = [3, 0.2], cell = 0.02, boundary = { x = "absorbing", y = "wall" } }
    source = [{ type = "plane", wavelength = 1, amplitude = "2 Pa" }]
    monitor = [{ type = "probe", name = "p", center = [0, 0] },
               { type = "flux", name = "f", from = [0.5, -0.1], to = [0.5, 0.1] }])");
  EXPECT_DOUBLE_EQ(scene.sources[0].signal.frequency, 343);
  const Readings readings = final_readings(scene);
  const Curve& probe = readings.at(0).at(0);
  ASSERT_EQ(probe.y.size(), 3U);
  EXPECT_EQ(probe.y[0].name + probe.y[1].name + probe.y[2].name, "pvxvy");
  EXPECT_NEAR(test::largest(probe.y[0].values), 2, 0.02);
  EXPECT_NEAR(test::largest(probe.y[1].values) * 343 * 1.204, 2, 0.02);
  EXPECT_NEAR(readings.at(1).at(0).y[0].values.at(0) / (0.2 * 4 / (2 * 343 * 1.204)), 1, 0.01);
}

TEST(Sound, DoesNotGrowWhereAirMeetsWater) {
  for (const auto& [around, inside] : {std::pair("air", "water"), {"water", "air"}, {"helium", "carbon dioxide"}}) {
    waves::Run run(test::best_processor(), test::scene_of(fmt::format(R"(
      domain = {{ wave = "sound", size = [1, 0.8], cell = 0.02, boundary = "wall", background = "{0}" }}
      object = [{{ shape = "circle", center = [0.113, 0.057], radius = 0.21, material = "{1}" }},
                {{ shape = "rectangle", center = [-0.3, 0.2], size = [0.3, 0.013], angle = 31, material = "{1}" }}]
      source = [{{ type = "point", center = [-0.3, -0.2], frequency = 600, waveform = "pulse" }}])",
                                                                      around, inside)));
    test::run_for(run, 0.02);
    const double early = test::largest(run.visible_field());
    run.advance(100000);
    EXPECT_LT(test::largest(run.visible_field()), 30 * early) << inside << " in " << around;
  }
}

TEST(Water, HasTheWavelengthThatItsDepthAndFrequencyGive) {
  double worst = 0;
  // Capillary ripples, a ripple tank, a swell and a tsunami. The waves begin at another depth.
  for (const auto& [depth, wavelength] : {std::pair(0.02, 0.004), {0.005, 0.03}, {12.0, 60.0}, {4000.0, 2e5}}) {
    const double k = kTwoPi / wavelength;
    const double frequency = std::sqrt((9.81 * k + 0.0728 / 998.2 * k * k * k) * std::tanh(k * depth)) / kTwoPi;
    const Scene scene = test::scene_of(fmt::format(R"(
      parameter = [{{ name = "l", value = "{0} m" }}]
      domain = {{ wave = "water", size = ["10 * l", "l / 4"], cell = "l / 40", boundary = {{ x = "absorbing", y = "wall" }}, background = {{ depth = "1.7 * {1} m" }} }}
      object = [{{ shape = "rectangle", center = ["3 * l", 0], size = ["12 * l", "l"], material = {{ depth = {1} }} }}]
      source = [{{ type = "plane", frequency = {2}, amplitude = "l / 100" }}]
      monitor = [{{ type = "line", name = "m", from = ["-2 * l", 0], to = ["4.5 * l", 0] }}])",
                                                   wavelength, depth, frequency));
    worst = test::worse(worst, 100 * std::abs(cycle(final_readings(scene).at(0).at(0)) / wavelength - 1));
  }
  test::expect_within("Water: wavelengths from 4 mm to 200 km, 40 cells", worst, 0.5, "%");
}

TEST(Water, RisesOnAGentleShelfByGreensLaw) {
  std::string steps;
  for (int i = 1; i <= 60; ++i) {
    steps += fmt::format(
        "[[object]]\nshape = 'rectangle'\ncenter = [{}, 0]\nsize = [2e4, 999]\nmaterial = {{ depth = {} }}\n",
        8000 + 60 * i, 4 * std::pow(0.25, std::pow(std::sin(kPi * i / 120), 2)));
  }
  const Readings readings = final_readings(test::scene_of(R"(
    domain = { wave = "water", size = [6000, 20], cell = 5, boundary = { x = "absorbing", y = "wall" }, background = { depth = 4 } }
    source = [{ type = "plane", wavelength = 600, amplitude = "10 cm" }]
    monitor = [{ type = "line", name = "m", from = [1800, 0], to = [2900, 0] }]
    )" + steps));
  EXPECT_NEAR(test::largest(readings.at(0).at(0).y[0].values) / 0.1, std::pow(4, 0.25), 0.01);
}

TEST(String, RingsInItsHarmonics) {
  constexpr const char* kString = R"(
    domain = { wave = "string", size = [0.65, 0.2], cell = 0.0025, boundary = "fixed", background = { tension = 70, density = "6 g/m" } }
    source = [{ type = "point", center = [-0.27, 0], frequency = 300, waveform = "pulse", bandwidth = 600, amplitude = "1 mm" }]
    monitor = [{ type = "probe", name = "p", center = [0.281, 0] }])";
  const double lowest = std::sqrt(70 / 0.006) / (2 * 0.65);
  const std::vector<double> notes{lowest, 2 * lowest, 3 * lowest, 4 * lowest, 5 * lowest, 6 * lowest};
  test::expect_within("String: six harmonics, fixed ends", worst_note(test::scene_of(kString), 1, notes), 0.5, "%");
  test::expect_within("String: six harmonics, free ends",
                      worst_note(test::scene_of(kString, {"domain.boundary=free"}), 1, notes), 0.5, "%");
}

TEST(String, IsReflectedWhereItThickens) {
  test::expect_within("String: reflection where it thickens",
                      reflection_error(reflection("string", "{ density = 0.04 }", 20), 1, 2), 0.5, "%");
}

TEST(Coherence, SourcesWithDifferentNumbersAddInIntensity) {
  constexpr const char* kPair = R"(
    domain = { size = [8, 8], cell = 0.05 }
    source = [{ type = "point", center = [-3, 1.5], wavelength = 1, coherence = 1 },
              { type = "point", center = [-3, -1.5], wavelength = 1, amplitude = 0.7, coherence = 2 }]
    monitor = [{ type = "screen", name = "s", from = [3, -3], to = [3, 3] }])";
  const auto screen = [&](const std::vector<std::string>& settings) {
    return final_readings(test::scene_of(kPair, settings)).at(0).at(0).y[0].values;
  };
  const std::vector<double> both = screen({});
  const std::vector<double> first = screen({"source.1.enabled=false"});
  const std::vector<double> second = screen({"source.0.enabled=false"});
  for (std::size_t i = 0; i < both.size(); ++i) EXPECT_NEAR(both[i] / (first[i] + second[i]), 1, 0.003) << i;
  const std::vector<double> fringes = screen({"source.1.coherence=1"});
  EXPECT_LT(std::ranges::min(fringes), 0.1 * std::ranges::max(fringes));
}

}  // namespace

}  // namespace phasor::waves
