#include <fmt/format.h>

#include "tests/support/space.h"

namespace phasor::waves3d {
namespace {

using test::expect_within;
using test::Finished;
using test::percent_off;

// Of the first source's mode.
double effective_index(const Scene& scene) {
  Medium medium{Grid(scene)};
  medium.draw(scene, test::cpu().threads());
  const GuideSection section(std::get<Mode>(scene.sources[0].kind), scene.frequency(), scene, medium);
  return section.per_cell(std::sqrt(solve_mode(section).square)).real() /
         (kTwoPi * scene.frequency() * medium.grid().axes[section.normal].cell / kLightSpeed);
}

TEST(SpaceGuide, APipeCarriesItsModesOneWay) {
  for (const int order : {0, 1}) {
    const Finished pipe(R"(
      domain = { size = ["22.86 mm", "10.16 mm", "30 mm"], cell = "0.8 mm", boundary = { x = "metal", y = "metal" } }
      source = [{ type = "mode", center = [0, 0, "5 mm"], direction = [0, 0, -1] }]
      monitor = [{ type = "flux", name = "ahead", center = [0, 0, "-10 mm"], size = [1, 1, 0] },
                 { type = "flux", name = "behind", center = [0, 0, "12 mm"], size = [1, 1, 0] }])",
                        {fmt::format("source.0.order={}", order),
                         order == 0 ? "source.0.frequency=10 GHz" : "source.0.frequency=18 GHz"});
    const double cut_off = (order + 1) * kLightSpeed / (2 * 0.02286) / (order == 0 ? 10e9 : 18e9);
    const double power = 0.02286 * 0.01016 * std::sqrt(1 - cut_off * cut_off) / (4 * kVacuumImpedance);
    expect_within(fmt::format("3D: the power of WR-90's mode TE{}0", order + 1),
                  percent_off(-pipe.curve(0).y[0].values[0], power), 2, "%");
    EXPECT_LT(std::abs(pipe.curve(1).y[0].values[0]), 1e-6 * power);
  }
}

// The pulse's spectrum reaches the cut-off, where it rings on.
constexpr const char* kPulsedPipe = R"(
  domain = { size = ["10 cm", "7.2 cm", "3.4 cm"], cell = "5 mm", boundary = { y = "metal", z = "metal" } }
  source = [{ type = "mode", center = ["-2 cm", 0, 0], frequency = "3 GHz", waveform = "pulse", bandwidth = "1.4 GHz" }]
  monitor = [{ type = "flux", name = "ahead", center = ["3 cm", 0, 0], size = [0, 1, 1] },
             { type = "flux", name = "behind", center = ["-4 cm", 0, 0], size = [0, 1, 1] }])";

TEST(SpaceGuide, APulseInAPipeHasTheModesPowerAtEveryFrequency) {
  const Finished pipe(kPulsedPipe, {});
  double worst = 0;
  for (std::size_t i = 0; i < pipe.curve(0).x.values.size(); ++i) {
    const double cut_off = kLightSpeed / (2 * 0.072) / pipe.curve(0).x.values[i];
    const double power = 0.072 * 0.034 * std::sqrt(1 - cut_off * cut_off) / (4 * kVacuumImpedance);
    worst = test::worse(worst, percent_off(pipe.curve(0).y[0].values[i], power));
    EXPECT_LT(std::abs(pipe.curve(1).y[0].values[i]), 1e-4 * power);
  }
  expect_within("3D: the power of a pulsed mode, from 1.1 to 1.8 times its cut-off", worst, 2, "%");
}

TEST(SpaceGuide, EachToneOfATypedWaveformHasItsOwnMode) {
  const Finished pipe(kPulsedPipe, {"source=[{ type = 'mode', center = ['-2 cm', 0, 0], frequency = '2.5 GHz', "
                                    "waveform = 'sin(2 * pi * 2.5 GHz * t) + sin(2 * pi * 3.75 GHz * t)' }]",
                                    "monitor.0.frequencies={ from = '2.5 GHz', to = '3.75 GHz', count = 2 }",
                                    "monitor.1.frequencies={ from = '2.5 GHz', to = '3.75 GHz', count = 2 }"});
  for (const std::size_t i : {0, 1}) {
    const double cut_off = kLightSpeed / (2 * 0.072) / pipe.curve(0).x.values.at(i);
    const double power = 0.072 * 0.034 * std::sqrt(1 - cut_off * cut_off) / (4 * kVacuumImpedance);
    EXPECT_NEAR(pipe.curve(0).y[0].values[i] / power, 1, 0.02) << i;
    EXPECT_LT(std::abs(pipe.curve(1).y[0].values[i]), 1e-4 * power) << i;
  }
}

// A dipole, a TM mode, and a mode whose shape changes with frequency.
TEST(SpaceGuide, APulseGivesWhatSteadyWavesDo) {
  const std::vector<std::vector<std::string>> cases{
      {"source.0.type=dipole"},
      {"domain.size.2=8 cm", "source.0.order=3", "source.0.frequency=3.8 GHz"},
      {"object=[{ shape = 'box', center = [0, 0, '1.7 cm'], size = [1, 1, '3 cm'], material = { index = 1.5 } }]"}};
  for (const std::vector<std::string>& settings : cases) {
    const Finished pulse(kPulsedPipe, settings);
    for (const std::size_t i : {0, 50}) {
      const double frequency = pulse.curve(0).x.values[i];
      std::vector<std::string> steady = settings;
      // A pulsed dipole has the current of its centre frequency.
      if (settings == cases[0]) steady.push_back(fmt::format("source.0.amplitude={}", std::pow(frequency / 3e9, 2)));
      steady.insert(steady.end(), {"source.0.waveform=continuous", fmt::format("source.0.frequency={} Hz", frequency)});
      EXPECT_NEAR(pulse.curve(0).y[0].values[i] / Finished(kPulsedPipe, steady).curve(0).y[0].values[0], 1, 0.01)
          << settings[0] << i;
    }
  }
}

TEST(SpaceGuide, OnlyTheReadingsAtACutOffAreGivenUp) {
  waves3d::Run run(
      test::best_processor(),
      test::space_of(kPulsedPipe, {"source.0.type=dipole", "domain.cell=6 mm",
                                   "monitor.0.frequencies={ from = '2.077 GHz', to = '3 GHz', count = 4 }"}));
  run.advance(40 * run.window());
  run.give_up();
  const std::vector<double> powers = run.readings()[0][0].y[0].values;
  EXPECT_TRUE(std::isnan(powers[0]));
  for (const double power : std::span(powers).subspan(1)) EXPECT_GT(power, 0);
}

// The space round the pipe has a slower mode, which must not be taken.
constexpr const char* kRoundPipe = R"(
  domain = { size = [0.6, 1.1, 1.1], cell = 0.04 }
  object = [{ shape = "cylinder", from = [-9, 0, 0], to = [9, 0, 0], radius = 0.5, material = "metal" },
            { shape = "cylinder", from = [-9, 0, 0], to = [9, 0, 0], radius = 0.4, material = "background" }]
  source = [{ type = "mode", center = [-0.2, 0, 0], wavelength = 1, polarization = [0, 2, 1] }]
  monitor = [{ type = "polarization", name = "p", center = [0.2, 0, 0] }])";

TEST(SpaceGuide, ARoundPipesModeHasItsSpeedAndTheChosenPolarization) {
  const double cut_off = 1.8412 / (kTwoPi * 0.4);
  expect_within("3D: the wavelength of a round pipe's mode TE11",
                percent_off(effective_index(test::space_of(kRoundPipe)), std::sqrt(1 - cut_off * cut_off)), 1, "%");
  EXPECT_NEAR(Finished(kRoundPipe, {})("azimuth(p)"), std::atan(0.5) / kDegree, 1);
}

// The exact equation of a step-index fibre, for its mode HE11.
double fibre_index(double core, double radius) {
  const auto mismatch = [&](double index) {
    const double u = kTwoPi * radius * std::sqrt(core * core - index * index);
    const double w = kTwoPi * radius * std::sqrt(index * index - 1);
    const double inside = (std::cyl_bessel_j(0, u) / std::cyl_bessel_j(1, u) - 1 / u) / u;
    const double outside = -(std::cyl_bessel_k(0, w) / std::cyl_bessel_k(1, w) + 1 / w) / w;
    return (inside + outside) * (core * core * inside + outside) - std::pow(index * (1 / (u * u) + 1 / (w * w)), 2);
  };
  double index = core - 1e-3;
  while (mismatch(index) * mismatch(index - 1e-4) > 0) index -= 1e-4;
  return index;
}

TEST(SpaceGuide, AFibresModeHasItsIndexAndStaysInIt) {
  const std::string text = R"(
    domain = { size = [1.2, 1.9, 1.9], cell = 0.045 }
    object = [{ shape = "cylinder", from = [-9, 0, 0], to = [9, 0, 0], radius = 0.35, material = { index = 1.5 } }]
    source = [{ type = "mode", center = [-0.35, 0, 0], wavelength = 1 }]
    monitor = [{ type = "flux", name = "near", center = [-0.2, 0, 0], size = [0, 1.2, 1.2] },
               { type = "flux", name = "far", center = [0.5, 0, 0], size = [0, 1.2, 1.2] },
               { type = "flux", name = "behind", center = [-0.5, 0, 0], size = [0, 1.2, 1.2] }])";
  expect_within("3D: the index of a fibre's mode HE11",
                percent_off(effective_index(test::space_of(text)), fibre_index(1.5, 0.35)), 1, "%");
  // The same ε at that frequency, from a resonance.
  EXPECT_NEAR(
      effective_index(test::space_of(
          text, {"object.0.material={ lorentz = { frequency = '2 * c / 1 m', damping = 0, strength = 0.9375 } }"})),
      effective_index(test::space_of(text)), 0.003);
  const Finished fibre(text, {});
  const double sent = fibre.curve(0).y[0].values[0];
  EXPECT_NEAR(fibre.curve(1).y[0].values[0] / sent, 1, 0.005);
  EXPECT_LT(std::abs(fibre.curve(2).y[0].values[0]), 1e-3 * sent);
}

TEST(SpaceGuide, OneThatIsShutInMetalIsRefused) {
  EXPECT_THROW(effective_index(test::space_of(kRoundPipe, {"object.1.enabled=false", "source.0.size=[0, 0.4, 0.4]"})),
               InputError);
}

}  // namespace
}  // namespace phasor::waves3d
