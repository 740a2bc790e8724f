#include <cstring>

#include "app/scene/files/files.h"
#include "sim/core/errors.h"
#include "sim/waves/grid/resolution/convergence.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

IN_BOTH_POLARIZATIONS(FieldMonitors);

// The box is 60 cells by 40, above and to the right of the source.
constexpr const char* kBoxBesideAPoint = R"(
  domain = { size = [4, 4], cell = 0.025 }
  source = [{ type = "point", center = [-0.9875, -0.4875], wavelength = 1 }]
  monitor = [{ type = "field", name = "box", center = [0.75, 0.5], size = [1.5, 1] }])";

// The furthest that one frequency's plane is from a multiple of H₀⁽¹⁾(kr), relatively; and that multiple.
std::pair<double, std::complex<double>> against_hankel(std::span<const std::complex<float>> plane, double wavelength) {
  std::vector<std::complex<double>> ratios;
  for (int row = 0; row < 40; ++row) {
    for (int column = 0; column < 60; ++column) {
      const double kr = kTwoPi / wavelength * std::hypot(1 + 0.025 * column, 1.475 - 0.025 * row);
      ratios.push_back(std::complex<double>(plane[60 * row + column]) /
                       std::complex(std::cyl_bessel_j(0, kr), std::cyl_neumann(0, kr)));
    }
  }
  const std::complex<double> mean = std::reduce(ratios.begin(), ratios.end()) / 2400.0;
  double worst = 0;
  for (const std::complex<double> ratio : ratios) worst = test::worse(worst, std::abs(ratio / mean - 1.0));
  return {worst, mean};
}

TEST_P(FieldMonitors, RunWritesAPointSourcesHankelFunction) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "a.toml", kBoxBesideAPoint);
  test::Process run({test::phasor_program(), "run", folder / "a.toml", "--out", folder / "out", "--set",
                     "domain.polarization=" + GetParam()});
  ASSERT_EQ(run.wait(), 0) << run.err();
  EXPECT_FALSE(std::filesystem::exists(folder / "out/box.csv"));
  const std::string file = test::contents_of(folder / "out/box.npy");
  ASSERT_NE(file.find("{'descr': '<c8', 'fortran_order': False, 'shape': (1, 40, 60), }"), std::string::npos);
  std::vector<std::complex<float>> plane(2400);
  ASSERT_EQ(file.size(), 128 + 8 * plane.size());
  std::memcpy(reinterpret_cast<char*>(plane.data()), &file[128], 8 * plane.size());
  const auto [worst, multiple] = against_hankel(plane, 1);
  expect_within("A `field` monitor against Hankel's function, 40 cells", 100 * worst, 1);
  EXPECT_NEAR(std::abs(multiple) * (is_ez() ? 1 : kVacuumImpedance) / kPi, 1, 0.003);
}

TEST_P(FieldMonitors, APulseGivesEachFrequencyAsAProbeDoes) {
  Scene pulsed =
      scene(kBoxBesideAPoint, {"source.0.waveform=pulse", "monitor.0.frequencies={from='c/1.2m', to='c/1m', count=2}"});
  pulsed.monitors.push_back({ProbeMonitor{{0.0125, 0.9875}}, "corner", 99});
  const FinishedRun outcome = finish(test::best_processor(), pulsed);
  EXPECT_TRUE(outcome.settled);
  const Curve& curve = outcome.readings[0][0];
  ASSERT_EQ(curve.shape, (std::vector{2, 40, 60}));
  const Curve& trace = outcome.readings[1][0];
  for (std::size_t first = 0; const double wavelength : {1.2, 1.0}) {
    EXPECT_LT(against_hankel(std::span(curve.array).subspan(first), wavelength).first, 0.01);
    std::complex<double> transform;
    for (std::size_t i = 0; i < trace.x.values.size(); ++i)
      transform += trace.y[0].values[i] *
                   std::polar(outcome.run->grid().dt, kTwoPi * kLightSpeed / wavelength * trace.x.values[i]);
    EXPECT_LT(std::abs(std::complex<double>(curve.array[first]) / transform - 1.0), 1e-3);
    first += 2400;
  }
}

TEST(FieldMonitor, KeepsTonesApartAndHasNoValueBetweenThem) {
  Scene tones = test::scene_of(kBoxBesideAPoint, {"monitor.0.frequencies={from='c/1.2m', to='c/1m', count=3}"});
  tones.sources.push_back({tones.sources[0].kind, {kLightSpeed / 1.2, 2}, 99});
  const FinishedRun outcome = finish(test::best_processor(), tones);
  EXPECT_TRUE(outcome.settled);
  const std::span planes = outcome.readings[0][0].array;
  ASSERT_EQ(planes.size(), 3U * 2400);
  const auto [low_error, low] = against_hankel(planes, 1.2);
  const auto [high_error, high] = against_hankel(planes.last(2400), 1);
  EXPECT_LT(test::worse(low_error, high_error), 0.01);
  EXPECT_NEAR(std::abs(low / high), 2, 0.01);
  EXPECT_TRUE(std::isnan(planes[3000].real()));
}

TEST(FieldMonitor, ChoosesItsOwnGridAndEndsAtTheDomainsEdge) {
  const FinishedRun outcome = converge(test::best_processor(), test::scene_of(R"(
    domain = { size = [4, 3] }
    object = [{ shape = "circle", center = [0, 0], radius = 0.4, material = { index = 1.5 } }]
    source = [{ type = "plane", wavelength = 1 }]
    monitor = [{ type = "field", name = "all", center = [0, 0], size = [9, 9] },
               { type = "field", name = "none", center = [7, 0], size = [1, 1] }])"));
  EXPECT_TRUE(outcome.settled);
  EXPECT_EQ(outcome.readings[0][0].shape,
            (std::vector{1, outcome.run->grid().y.visible, outcome.run->grid().x.visible}));
  ASSERT_EQ(outcome.warnings.size(), 1U);
  EXPECT_TRUE(outcome.warnings[0].starts_with("monitor 'none': the middle of no cell"));
}

TEST(FieldMonitor, RefusesTheNameFieldAndMoreThanMemoryHolds) {
  for (const std::string name : {"field", "Field"})
    EXPECT_THROW(test::scene_of(kBoxBesideAPoint, {"monitor.0.name=" + name}), InputError);
  const Scene huge =
      test::scene_of(kBoxBesideAPoint, {"domain.cell=0.001", "monitor.0.frequencies={from=2e8, to=4e8, count=10000}"});
  EXPECT_THROW(waves::Run(test::cpu(), huge), TooLarge);
}

}  // namespace
}  // namespace phasor::waves
