#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

IN_BOTH_POLARIZATIONS(Energy);

// The pulse is over before it meets anything, so the energy that must be kept is first read in vacuum.
constexpr const char* kLongBox = R"(
  domain = { size = [12, 2], cell = 0.05, boundary = "periodic" }
  source = [{ type = "point", center = [-3, 0.23], wavelength = 1, waveform = "pulse", bandwidth = 6e8 }]
  monitor = [{ type = "energy", name = "energy" }])";
constexpr std::size_t kPulseSamples = 4;

// An odd number of steps at a time, so that a solver with two copies of the fields is read in both.
std::vector<double> energy_in(const Scene& scene) {
  waves::Run run(test::best_processor(), scene);
  for (int i = 0; i < 300; ++i) run.advance(7);
  return run.instruments().energy().joules;
}

double swing_of(std::span<const double> joules) {
  const auto [least, most] = std::ranges::minmax(joules.subspan(kPulseSamples));
  return most / least - 1;
}

std::string rod_of(const std::string& material) {
  return "object=[{shape='circle', center=[3, 0.4], radius=0.83, material=" + material + "}]";
}

TEST_P(Energy, IsKeptAtSlantedEdges) {
  for (const std::string material : {"{index=1.5}", "{epsilon=12}", "{epsilon=40}", "{epsilon=2, mu=9}"}) {
    for (const std::string edges : {"periodic", "metal"})
      EXPECT_LT(swing_of(energy_in(scene(kLongBox, {rod_of(material), "domain.boundary=" + edges}))), 2e-4) << material;
  }
}

TEST_P(Energy, IsKeptInTurnedCrystals) {
  for (const std::string material : {"{index=[1.486, 1.658, 1.658], angle=45}", "{epsilon=[1, 12, 5], angle=50}",
                                     "{epsilon=[60, 1, 1], angle=-40}", "{epsilon=[2, 7, 1], angle='atan2(y, x - 3)'}"})
    EXPECT_LT(swing_of(energy_in(scene(kLongBox, {rod_of(material)}))), 2e-4) << material;
}

// These take another update, though they are too weak to hold or take any energy.
TEST_P(Energy, IsKeptWithATraceOfLossOrDispersion) {
  for (const std::string trace : {"conductivity=1e-10", "lorentz=[{strength=1e-6, frequency=3e9, damping=1}]"}) {
    for (const std::string material : {"{epsilon=12, ", "{epsilon=[1, 12, 5], angle=50, "})
      EXPECT_LT(swing_of(energy_in(scene(kLongBox, {rod_of(material + trace + "}")}))), 2e-4) << material << trace;
  }
}

// The monitor reads the real part. A quarter of a period ahead, the source gives the imaginary part.
TEST_P(Energy, IsKeptAcrossBlochEdges) {
  for (const std::string material : {"{epsilon=1}", "{epsilon=[1, 12, 5], angle=50}"}) {
    Scene box = scene(kLongBox, {rod_of(material), "domain.bloch=[0.1, 0.3]"});
    std::vector<double> joules = energy_in(box);
    box.sources[0].signal.phase += kPi / 2;
    std::ranges::transform(joules, energy_in(box), joules.begin(), std::plus());
    EXPECT_LT(swing_of(joules), 2e-4) << material;
  }
}

TEST_P(Energy, FollowsAnEdit) {
  const Scene edited = scene(kLongBox, {rod_of("{epsilon=[1, 12, 5], angle=50}")});
  waves::Run run(test::best_processor(), scene(kLongBox, {rod_of("{epsilon=[1, 12, 5], angle=-20}")}));
  run.update(edited);
  run.advance(2100);
  EXPECT_EQ(run.instruments().energy().joules, energy_in(edited));
}

}  // namespace
}  // namespace phasor::waves
