#include <functional>

#include "sim/waves/theory/theory.h"
#include "tests/newcomer/exact.h"
#include "tests/newcomer/result.h"
#include "tests/support/scenes.h"

// Lengths are in metres and the wavelength is 1, so a frequency is a number times c.
namespace phasor::test {
namespace {

class Media : public BothPolarizations {
 protected:
  static Result run(const std::string& toml, std::vector<std::string> settings = {}) {
    settings.push_back("domain.polarization=" + GetParam());
    return Result(toml, settings);
  }
  static void expect_close(const std::string& what, double measured, double exact, double percent) {
    expect_within(what, 100 * std::abs(measured / exact - 1), percent);
  }
};
INSTANTIATE_TEST_SUITE_P(, Media, ::testing::Values("Ez", "Hz"), [](const auto& each) { return each.param; });

constexpr const char* kOneSlab = R"(
  domain = { size = [3, 0.2], boundary = { x = "absorbing", y = "periodic" } }
  object = [{ shape = "rectangle", center = [0, 0], size = [0.62, 1], material = "vacuum" }]
  source = [{ type = "plane", angle = 25, wavelength = 1 }]
  monitor = [{ type = "flux", name = "r", measure = "reflection", from = [-1, -0.1], to = [-1, 0.1] },
             { type = "flux", name = "t", measure = "transmission", from = [1, -0.1], to = [1, 0.1] }])";

TEST_P(Media, SlabsReflectAndPassAsAirySays) {
  const auto drude = [](double square) { return 1.0 - square / Complex(1, 0.02); };
  const Complex debye = 2.0 + 3.0 / Complex(1, -0.1 * kPi);
  const Complex typed = std::pow(Complex(1.8, 0.1), 2);
  for (const auto& [name, material, slab] :
       {std::tuple("A slab of negative index",
                   R"({ drude = { frequency = "2.2 * c / 1 m", damping = "0.02 * c / 1 m" },)"
                   R"( mu_drude = { frequency = "1.4 * c / 1 m", damping = "0.02 * c / 1 m" } })",
                   AnySlab{{drude(4.84), drude(4.84)}, drude(1.96), 0, 0.62}),
        {"A Debye slab", R"({ epsilon = 2, debye = [{ strength = 3, time = "0.05 m / c" }] })",
         AnySlab{{debye, debye}, 1, 0, 0.62}},
        {"A slab given by n and k", "{ index = 1.8, extinction = 0.1 }", AnySlab{{typed, typed}, 1, 0, 0.62}}}) {
    const Result result = run(kOneSlab, {std::string("object.0.material=") + material});
    const Shares exact = slab.shares(1, std::sin(25 * kDegree), is_ez());
    expect_close(name + std::string(": reflection"), result.values("r.reflection")[0], exact.reflected, 1);
    expect_close(name + std::string(": transmission"), result.values("t.transmission")[0], exact.passed, 1);
  }
}

constexpr const char* kCrystal = R"(
  domain = { size = [3.4, 0.05], boundary = { x = "absorbing", y = "periodic" }, background = { index = 1.5 } }
  object = [{ shape = "rectangle", center = [0, 0], size = [2, 1], material = "vacuum" }]
  source = [{ type = "plane", wavelength = 1 }]
  monitor = [{ type = "flux", name = "out", from = [1.4, -0.025], to = [1.4, 0.025], frequencies = { from = "c / 1 m", to = "3 * c / 1 m", count = 3 } }])";

// Undepleted and in step, the m-th harmonic's amplitude is m·π·L·p / (n·λ), where p is χ₂/2 or χ₃/4.
TEST_P(Media, HarmonicsGrowAsTheUndepletedFormulasSay) {
  for (const auto& [name, material, harmonic, source] :
       {std::tuple("The second harmonic's power", "{ index = 1.5, chi2 = 0.004 }", 2, 0.004 / 2),
        {"The third harmonic's power", "{ index = 1.5, chi3 = 0.004 }", 3, 0.004 / 4}}) {
    const Result result = run(kCrystal, {std::string("object.0.material=") + material});
    expect_close(name, result.values("out")[harmonic - 1] / (1.5 * 0.05 * Result::kIntensity),
                 std::pow(harmonic * kPi * 2 * source / 1.5, 2), 2);
  }
}

TEST_P(Media, AStepInTimeKeepsTheWavelength) {
  waves::Run run(best_processor(), scene(R"(
    domain = { size = [60, 0.2], boundary = { x = "absorbing", y = "periodic" }, background = { modulation = '1 + 1.25 * step(t - 55 m / c)' } }
    source = [{ type = "line", from = [-29, -0.1], to = [-29, 0.1], wavelength = 1 }]
    monitor = [{ type = "probe", name = "p", center = [-5, 0] }])"));
  run_for(run, 55.5 / kLightSpeed);
  const std::size_t first = trace_of(run).size();
  run_for(run, 30 / kLightSpeed);
  const std::vector<double> trace = trace_of(run);
  expect_close("The frequency after a step in time",
               peak_near(std::span(trace).subspan(first), run.grid().dt, kLightSpeed / 1.5), kLightSpeed / 1.5, 0.5);
}

TEST_P(Media, AGainThatNeverSaturatesStopsTheRunAndSaysWhy) {
  const std::string toml = R"(
    domain = { size = [2, 0.2], boundary = "periodic", background = { gain = { frequency = "c / 1 m", width = "0.2 * c / 1 m", strength = 0.3 } } }
    source = [{ type = "point", center = [0, 0], wavelength = 1 }]
    monitor = [{ type = "probe", name = "p", center = [0.5, 0] }])";
  std::string said;
  try {
    said = run(toml, {"domain.duration=3us"}).warnings();
  } catch (const std::runtime_error& error) {
    said = error.what();
  }
  EXPECT_NE(said.find("saturation"), std::string::npos) << said;
}

TEST_P(Media, ASourceSendsTheWaveformThatIsTyped) {
  const auto ricker = [](double t) {
    return (1 - 2 * std::pow(kPi * (t - 1.3), 2)) * std::exp(-std::pow(kPi * (t - 1.3), 2));
  };
  const auto burst = [](double t) { return std::sin(kTwoPi * t) * std::exp(-std::pow(t - 4, 2)); };
  for (const auto& [waveform, exact] : {std::pair<std::string, std::function<double(double)>>("ricker", ricker),
                                        {"sin(2 * pi * t * c / 1 m) * exp(-((t * c / 1 m - 4)^2))", burst}}) {
    waves::Run run(best_processor(), scene(R"(
      domain = { size = [2, 0.1], cell = 0.01, boundary = { x = "absorbing", y = "periodic" } }
      source = [{ type = "line", from = [-0.5, -0.05], to = [-0.5, 0.05], wavelength = 1 }]
      monitor = [{ type = "probe", name = "p", center = [0.5, 0] }])",
                                           {"source.0.waveform=" + waveform}));
    run_for(run, 9 / kLightSpeed);
    const waves::Curve curve = read_monitors(run).at(0).at(0);
    const double scale = is_ez() ? 1 : kVacuumImpedance;
    for (std::size_t i = 0; i < curve.x.values.size(); ++i)
      ASSERT_NEAR(curve.y[0].values[i] * scale, exact(curve.x.values[i] * kLightSpeed - 1), 0.02) << waveform << i;
  }
}

TEST_P(Media, AGratingsOrdersAddUpAndAreThoseOfItsFourierModes) {
  const Result result = run(R"(
    domain = { size = [6, 2.5], cell = 0.0125, boundary = { x = "absorbing", y = "periodic" } }
    object = [{ shape = "rectangle", center = [2, 0], size = [4, 3], material = { index = 1.5 } },
              { shape = "polygon", points = [[0, -1.25], [0, 1.25], [-1, 1.25]], material = { index = 1.5 } }]
    source = [{ type = "plane", angle = 10.7, wavelength = 1 }]
    monitor = [{ type = "orders", name = "t", from = [1, -1.25], to = [1, 1.25] },
               { type = "orders", name = "r", from = [-2, -1.25], to = [-2, 1.25] }])");
  const auto sum = [&](const char* name) {
    const std::vector<double>& shares = result.curve(name).y[2].values;
    return std::reduce(shares.begin(), shares.end());
  };
  expect_close("A grating at 10.7°: the sum of its orders", sum("t") + sum("r"), 1, 0.5);
  if (!is_ez()) return;
  const waves::Curve& passed = result.curve("t");
  std::vector<double> errors;
  for (std::size_t row = 0; row < passed.x.values.size(); ++row) {
    const double exact = waves::BlazedGrating{1.5, 2.5, 1}.efficiency(1, 10.7 * kDegree, passed.y[0].values[row]);
    errors.push_back((passed.y[2].values[row] - exact) / std::max(exact, 0.05));
  }
  EXPECT_EQ(errors.size(), 8U);
  expect_within("A grating at 10.7°: each order, or of 5% if it is weaker", 100 * largest(errors), 1);
}

// tests/meep/bands.py printed these, in c/a: the lowest two bands at each corner.
TEST_P(Media, RodsHaveTheBandEdgesOfMpb) {
  constexpr const char* kRods = R"(
    domain = { size = [1, 1], boundary = "periodic" }
    object = [{ shape = "circle", center = [0, 0], radius = 0.2, material = { epsilon = 12 } }]
    monitor = [{ type = "bands", name = "b", path = [[0.5, 0], [0.5, 0.5]], count = 2 }])";
  const std::vector<std::string> hexagonal{
      R"(domain.size=[1, "sqrt(3) * 1 m"])", R"(monitor.0.lattice=[[1, 0], [0.5, "sqrt(3) / 2 * 1 m"]])",
      R"(monitor.0.path=[[0.5, 0], ["1/3", "-1/3"]])",
      R"(object=[{ shape = "circle", center = [0, 0], radius = 0.2, material = { epsilon = 12 } },)"
      R"({ shape = "circle", center = [0.5, "sqrt(3) / 2 * 1 m"], radius = 0.2, material = { epsilon = 12 } }])"};
  using Edges = std::array<double, 4>;
  for (const auto& [name, settings, exact] :
       {std::tuple("Square rods' band edges, against MPB", std::vector<std::string>(),
                   is_ez() ? Edges{0.24165, 0.41716, 0.28068, 0.49589} : Edges{0.41267, 0.44136, 0.49604, 0.59266}),
        {"Hexagonal rods' band edges, against MPB", hexagonal,
         is_ez() ? Edges{0.26180, 0.44522, 0.27443, 0.48986} : Edges{0.46823, 0.47255, 0.49052, 0.56281}}}) {
    const Result result = run(kRods, settings);
    const waves::Curve& table = result.curve("b");
    std::vector<double> errors;
    for (std::size_t row = 0; row < table.x.values.size(); ++row) {
      const auto band = static_cast<std::size_t>(table.y[1].values[row]);
      const std::size_t corner = table.y[0].values[row] == 0 ? 0 : 2;
      if (band <= 2) errors.push_back(table.y[2].values[row] / kLightSpeed / exact.at(corner + band - 1) - 1);
    }
    EXPECT_EQ(errors.size(), 4U) << name;
    expect_within(name, 100 * largest(errors), 0.5);
  }
}

}  // namespace
}  // namespace phasor::test
