#include <fmt/format.h>

#include <random>

#include "sim/waves/model/materials/resolver.h"
#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

constexpr double micrometres(double wavelength) { return kLightSpeed / (wavelength * 1e-6); }

std::complex<double> index_of(const char* name, double frequency) {
  return std::sqrt(named_material(name)->permittivity(frequency));
}

double conductivity_of(const char* name, double frequency) {
  return named_material(name)->permittivity(frequency).imag() * kTwoPi * frequency * kVacuumPermittivity;
}

double reflectance_of(std::complex<double> index) { return std::norm((index - 1.0) / (index + 1.0)); }

// A block in a domain of 8 by 4 wavelengths. The bandwidth is a share of the frequency.
document::Setup block_of(const std::string& name, double frequency, double bandwidth = 0,
                         std::vector<std::string> settings = {}) {
  if (bandwidth > 0)
    settings.insert(settings.begin(),
                    {"source.0.waveform=pulse", fmt::format("source.0.bandwidth={}", bandwidth * frequency)});
  return test::setup_of(fmt::format(R"(
    parameter = [{{ name = "w", value = "{} m" }}]
    domain = {{ size = ["8 * w", "4 * w"] }}
    object = [{{ shape = "rectangle", center = [0, 0], size = ["w", "w"], material = "{}" }}]
    source = [{{ type = "point", center = ["-2 * w", 0], wavelength = "w" }}])",
                                    kLightSpeed / frequency, name),
                        settings);
}

Material material_in(const document::Setup& setup) { return setup.waves()->scene.objects.at(0).material; }

TEST(Materials, TablesGiveTheirSourcesFigures) {
  struct Figure {
    const char* name;
    double micrometres;
    double n;
    double k;
  };
  for (const auto& [name, wavelength, n, k] :
       std::initializer_list<Figure>{{"water", 0.589, 1.3330, 6.1e-9},   // Daimon at 24 °C; Segelstein
                                     {"water", 3, 1.3539, 0.2716},       // Segelstein
                                     {"water", 100, 1.8991, 0.4383},     //
                                     {"glass", 0.5, 1.5281, 1.492e-7},   // Rubin
                                     {"glass", 10.5, 1.956, 0.809},      //
                                     {"glass", 100, 2.426, 0.445},       //
                                     {"silica", 1.55, 1.4440, 0},        // Malitson
                                     {"silica", 9, 0.8461, 2.577},       // Franta
                                     {"crown", 0.5876, 1.5168, 9.8e-9},  // Schott
                                     {"crown", 150000, 2.52, 0.0069},    // Bassarab
                                     {"flint", 0.5876, 1.7847, 3.2e-8},  // Schott
                                     {"silicon", 0.3, 4.976, 4.234},     // Green
                                     {"silicon", 0.5, 4.294, 0.04417},   //
                                     {"silicon", 1, 3.572, 5.093e-4},    //
                                     {"silicon", 1.55, 3.4757, 0},       // Li
                                     {"silicon", 100, 3.4173, 8.65e-5},  // Franta
                                     {"gold", 0.1, 1.5867, 0.9043},      // Hagemann
                                     {"gold", 6.199, 5.0971, 38.117},    // Rakić
                                     {"gold", 100, 225, 319},            // Ordal
                                     {"silver", 0.248, 0.443, 1.1748},   // Rakić
                                     {"silver", 248, 531, 689},          // Hagemann
                                     {"copper", 10, 8.1718, 64.299},     // Rakić
                                     {"copper", 50, 50, 284}}) {         // Ordal
    const std::complex<double> index = index_of(name, micrometres(wavelength));
    EXPECT_NEAR(index.real() / n, 1, k < 1e-3 ? 2e-4 : 5e-3) << name << " at " << wavelength;
    EXPECT_NEAR(index.imag(), k, 0.02 * k + 1e-7) << name << " at " << wavelength;
  }
}

TEST(Materials, RadioFiguresAreTheStandardOnes) {
  EXPECT_NEAR(named_material("water")->permittivity(1e6).real(), 78.3, 0.1);
  EXPECT_NEAR(named_material("glass")->permittivity(2.4e9).real(), 6.31, 1e-9);
  EXPECT_NEAR(named_material("concrete")->permittivity(2.4e9).real(), 5.24, 1e-9);
  EXPECT_NEAR(named_material("silica")->permittivity(1e10).real(), 3.8, 0.01);
  EXPECT_NEAR(conductivity_of("concrete", 2.4e9), 0.092, 5e-4);
  EXPECT_NEAR(conductivity_of("concrete", 60e9), 1.14, 5e-3);
  EXPECT_NEAR(conductivity_of("gold", 1e9), 4.11e7, 1e4);
  EXPECT_NEAR(conductivity_of("silver", 1e9), 6.30e7, 1e4);
  EXPECT_NEAR(conductivity_of("copper", 1e9), 5.96e7, 1e4);
}

TEST(Materials, EverySubstanceIsPassiveAndHasNoJumpWhereItsSourcesMeet) {
  for (const NamedMaterial& named : material_library()) {
    double last = -1;
    for (const DataRange& range : named.substance.ranges) {
      EXPECT_GT(range.low, last) << named.name;
      last = range.high;
      for (const double end : {std::max(range.low, 1.0), range.high})
        EXPECT_LT(std::abs(named.permittivity(end * 1.000001) / named.permittivity(end) - 1.0) +
                      std::abs(named.permittivity(end / 1.000001) / named.permittivity(end) - 1.0),
                  1e-3)
            << named.name << end;
    }
    for (int step = 0; step < 1400; ++step)
      EXPECT_GE(named.permittivity(std::pow(10, 3 + step / 100.0)).imag(), 0) << named.name;
  }
}

TEST(Materials, ANameFollowsTheScenesFrequency) {
  const auto reflectance = [](const char* name, double frequency) {
    return reflectance_of(std::sqrt(material_in(block_of(name, frequency)).permittivity(frequency)));
  };
  EXPECT_NEAR(reflectance("water", 2.4e9), 0.63, 0.006);
  EXPECT_NEAR(reflectance("water", micrometres(0.589)), 0.0204, 1e-4);
  EXPECT_NEAR(reflectance("silicon", micrometres(0.5)), 0.387, 1e-3);
  EXPECT_GT(material_in(block_of("silicon", micrometres(0.5))).conductivity, 0);
  EXPECT_EQ(material_in(block_of("Water", 2.4e9)).name, "water");
  EXPECT_NEAR(material_in(block_of("water", 2.4e9, 0, {"source=[]"})).epsilon, 1.333 * 1.333, 1e-3);
}

TEST(Materials, WhatCannotMatterIsLeftOut) {
  EXPECT_TRUE(material_in(block_of("silicon", micrometres(1.55))).is_clear());
  EXPECT_TRUE(material_in(block_of("glass", micrometres(0.633))).is_clear());
  EXPECT_TRUE(material_in(block_of("glass", micrometres(0.633), 0.02)).is_clear());
  EXPECT_GT(material_in(block_of("glass", micrometres(0.633), 0, {"domain.size.0=1mm"})).conductivity, 0);
  EXPECT_TRUE(material_in(block_of("copper", 2.4e9)).poles.empty());
  EXPECT_EQ(material_in(block_of("gold", micrometres(0.6))).poles.size(), 1U);
  const Material dispersive = material_in(block_of("flint", micrometres(0.6), 0.5));
  ASSERT_EQ(dispersive.poles.size(), 1U);
  EXPECT_EQ(dispersive.permittivity(micrometres(0.6)).imag(), 0);
}

TEST(Materials, ANameWithNoDataHoldsItsNearestValueAndSaysSo) {
  const document::Setup setup = block_of("flint", 2.4e9);
  EXPECT_NEAR(std::sqrt(material_in(setup).epsilon), index_of("flint", micrometres(2.5)).real(), 1e-9);
  ASSERT_EQ(setup.warnings.size(), 1U);
  EXPECT_TRUE(setup.warnings[0].starts_with("'flint' has no data at 2.4 GHz, so it keeps its value at 2.5 µm; "))
      << setup.warnings[0];
}

TEST(Materials, AFitThatMissesSaysSo) {
  const std::vector<std::string> warnings = block_of("silica", micrometres(10), 0.8).warnings;
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find("of 'silica' is"), std::string::npos) << warnings[0];
  EXPECT_NE(warnings[0].find("narrow the pulse's bandwidth"), std::string::npos) << warnings[0];
}

TEST(Materials, ASlantedPlaneWaveStillStartsInANamedBackground) {
  const Scene scene = test::scene_of(R"(
    domain = { size = ["4 um", "4 um"], background = "glass" }
    source = [{ type = "plane", angle = 20, wavelength = "600 nm", waveform = "pulse", bandwidth = "50 THz" }])");
  EXPECT_NEAR(scene.background.travelling_index(micrometres(0.6)), 1.523, 1e-3);
}

TEST(Materials, ANameBecomesTheTableForThisScene) {
  for (const auto& [name, frequency] : {std::pair("water", 2.4e9),
                                        {"concrete", 6e10},
                                        {"gold", 5e14},
                                        {"silver", 2e13},
                                        {"silicon", 5.5e14},
                                        {"plasma", 5e9}}) {
    const Material named = material_in(block_of(name, frequency, 0.5));
    const Material table = material_in(block_of(name, frequency, 0.5, {"object.0.material.mu=1"}));
    EXPECT_TRUE(table.name.empty());
    for (const double share : {0.75, 1.25})
      EXPECT_LT(std::abs(table.permittivity(share * frequency) / named.permittivity(share * frequency) - 1.0), 1e-5)
          << name;
  }
  EXPECT_EQ(material_in(block_of("flint", 5e14, 0.5, {"object.0.material.index=2"})), Material{.epsilon = 4});
}

// Between the samples too, a fit is within about 1% of the data unless it is warned of.
TEST(Materials, FitsOverRandomBandsArePassiveAndRightOrWarnedOf) {
  std::mt19937 random(5);
  const auto uniform = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  int fits = 0;
  int warned = 0;
  for (const NamedMaterial& named : material_library()) {
    for (int trial = 0; trial < 16 && named.is_substance(); ++trial) {
      const double low = std::max(1e7, 1.4 * named.substance.ranges.front().low);
      const double high = std::min(2e15, named.substance.ranges.back().high / 1.3);
      const double frequency = low * std::pow(high / low, uniform(0, 1));
      const double bandwidth = frequency * uniform(0.02, 0.55);
      SCOPED_TRACE(fmt::format("{} at {:g} Hz over {:g} Hz", named.name, frequency, bandwidth));
      Scene scene{.domain = {.size = Vec2{8, 4} * (kLightSpeed / frequency)},
                  .sources = {{.signal = {.frequency = frequency, .bandwidth = bandwidth}}}};
      const Material& material = scene.background = MaterialResolver(scene).resolve(named);
      EXPECT_GE(material.epsilon, 1);
      EXPECT_GE(material.conductivity, 0);
      EXPECT_LE(material.poles.size(), 8U);
      for (const Pole& pole : material.poles) EXPECT_GE(std::min({pole.weight, pole.frequency, pole.damping}), 0);
      ++fits;
      if (!material_warnings(scene).empty()) {
        ++warned;
        continue;
      }
      for (int i = 0; i <= 100; ++i) {
        const double each = frequency + bandwidth * (i / 100.0 - 0.5);
        EXPECT_LT(std::abs(material.permittivity(each) / named.permittivity(each) - 1.0), 0.007) << each;
      }
    }
  }
  EXPECT_LT(warned, fits / 10);
}

IN_BOTH_POLARIZATIONS(FittedMaterial);

// Water's relaxation is a pole with an enormous damping, which single precision must still step well.
TEST_P(FittedMaterial, WaterReflectsMicrowavesAsItsDataSays) {
  const Scene water = scene(R"(
    domain = { size = ["60 mm", "0.2 mm"], cell = "0.1 mm", boundary = { x = "absorbing", y = "periodic" } }
    object = [{ shape = "rectangle", center = ["60 mm", 0], size = ["100 mm", "1 mm"], material = "water" }]
    source = [{ type = "line", from = ["-28 mm", "-0.1 mm"], to = ["-28 mm", "0.1 mm"], frequency = "10 GHz", waveform = "pulse", bandwidth = "10 GHz" }]
    monitor = [{ type = "probe", name = "before", center = ["-10 mm", 0] }])");
  Scene empty = water;
  empty.objects.clear();
  std::vector<std::vector<double>> traces;
  double dt = 0;
  for (const Scene& each : {water, empty}) {
    waves::Run run(test::cpu(), each);
    test::run_for(run, 0.9e-9);
    traces.push_back(test::trace_of(run));
    dt = Grid(each).dt;
  }
  for (const double frequency : {6e9, 10e9, 14e9}) {
    std::complex<double> incident;
    std::complex<double> reflected;
    for (std::size_t i = 0; i < traces[0].size(); ++i) {
      const std::complex<double> turn = std::polar(1.0, kTwoPi * frequency * dt * static_cast<double>(i));
      incident += traces[1][i] * turn;
      reflected += (traces[0][i] - traces[1][i]) * turn;
    }
    EXPECT_NEAR(std::norm(reflected / incident) / reflectance_of(index_of("water", frequency)), 1, 0.01) << frequency;
  }
}

}  // namespace
}  // namespace phasor::waves
