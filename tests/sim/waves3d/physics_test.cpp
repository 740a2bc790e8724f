#include <fmt/format.h>

#include <fstream>

#include "app/scene/files/scenes.h"
#include "tests/support/space.h"

namespace phasor::waves3d {
namespace {

using test::expect_within;
using test::Finished;
using test::percent_off;

TEST(Space, ABoxRingsAtItsModes) {
  const Finished box(resolve(io::load_scene("box-modes")));
  double worst = 0;
  for (const Vec3 halves : {Vec3{1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}, {2, 1, 0}}) {
    const double right = kLightSpeed / 2 * std::hypot(halves.x / 0.36, halves.y / 0.28, halves.z / 0.2);
    worst = test::worse(worst, percent_off(box(fmt::format("resonance(ringing, {} Hz)", right)), right));
  }
  expect_within("3D: five modes of a metal box", worst, 0.1, "%");
}

// A dipole's amplitude is its far field a wavelength away, sideways.
TEST(Space, ADipoleHasHertzsFieldAndPower) {
  const Finished dipole(R"(
    domain = { size = ["1.7 m", "1.7 m", "1.7 m"], cell = "3.5 cm" }
    source = [{ type = "dipole", center = ["1 cm", 0, 0], direction = [1, 2, 2], wavelength = "1 m" }]
    monitor = [{ type = "polarization", name = "side", center = ["1 cm", "0.5 m", "-0.5 m"], direction = [0, 1, -1] },
               { type = "flux", name = "power", center = [0, 0, 0], size = ["0.8 m", "0.9 m", "1 m"] },
               { type = "far_field", name = "far", center = [0, 0, 0], size = ["0.8 m", "0.9 m", "1 m"] }])",
                        {});
  const double r = std::sqrt(0.5);
  const double kr = kTwoPi * r;
  const double field = std::abs(Complex(1 - 1 / (kr * kr), 1 / kr)) / r;
  const double power = 8 * kPi / 3 / (2 * kVacuumImpedance);
  expect_within("3D: a dipole's field",
                percent_off(std::sqrt(2 * kVacuumImpedance * dipole.curve(0).y[0].values[0]), field), 1, "%");
  expect_within("3D: a dipole's power, by flux", percent_off(dipole.curve(1).y[0].values[0], power), 1, "%");
  expect_within("3D: a dipole's power, by its far field", percent_off(dipole("radiated(far)"), power), 1, "%");
}

// Bohren and Huffman's worked example: a radius of 0.525 µm and an index of 1.55, at 0.6328 µm.
TEST(Space, TheMieSeriesHasItsPublishedValue) {
  EXPECT_NEAR(mie_efficiency(1.55, kTwoPi * 0.525 / 0.6328), 3.10543, 1e-4);
}

double scattering_error(const char* cell) {
  const Finished sphere(R"(
    domain = { size = ["1 m", "1 m", "1 m"] }
    object = [{ shape = "sphere", center = ["3 mm", "7 mm", 0], radius = "0.3 m", material = { index = 1.5 } }]
    source = [{ type = "plane", wavelength = "1 m" }]
    monitor = [{ type = "flux", name = "out", center = [0, 0, 0], size = ["0.8 m", "0.8 m", "0.8 m"], scattered = true }])",
                        {std::string("domain.cell=") + cell});
  return percent_off(2 * kVacuumImpedance * sphere.curve(0).y[0].values[0] / (kPi * 0.09),
                     mie_efficiency(1.5, kTwoPi * 0.3));
}

TEST(Space, AGlassSphereScattersAsMieSays) {
  const double fine = scattering_error("2 cm");
  expect_within("3D: a glass sphere's scattering, at 50 cells a wavelength", fine, 1, "%");
  EXPECT_GE(std::log2(scattering_error("4 cm") / fine), 1.7);
}

TEST(Space, TheEdgesSendNoEchoBack) {
  const auto trace = [](const char* size) {
    waves3d::Run run(test::best_processor(), test::space_of(R"(
      domain = { size = [1, 1, 1], cell = "5 cm" }
      source = [{ type = "dipole", center = [0, 0, 0], direction = [1, 1, 1], frequency = "300 MHz", waveform = "pulse", bandwidth = "300 MHz" }]
      monitor = [{ type = "probe", name = "p", center = ["0.4 m", "0.3 m", "-0.4 m"] }])",
                                                            {fmt::format("domain.size=[{0}, {0}, {0}]", size)}));
    run.advance(run.grid().steps_in(run.scene().sending_time() + 8e-9));
    return run.readings()[0][0].y[2].values;
  };
  std::vector<double> echo = trace("1");
  const std::vector<double> open = trace("4");
  for (std::size_t i = 0; i < echo.size(); ++i) echo[i] -= open[i];
  expect_within("3D: echo near a corner", test::decibels(test::largest(echo) / test::largest(open)), -60, "dB");
}

TEST(Space, AHalfWaveDipoleResonatesNearSeventyOhms) {
  const Finished antenna(
      resolve(io::load_scene("half-wave-antenna", {"source.0.waveform=pulse", "source.0.bandwidth=200MHz"})));
  // Hallén's equation gives about 72 Ω, at 0.475 wavelengths for this thickness.
  expect_within("3D: a half-wave dipole's resistance at resonance",
                percent_off(antenna("resistance(load, tuned(load))"), 72), 5, "%");
  EXPECT_NEAR(0.476 * antenna("tuned(load)") / kLightSpeed, 0.475, 0.01);
}

TEST(Space, TwoScenesAgreeWithMeep) {
  for (const std::string name : {"spheres", "brick"}) {
    const std::string stem = PHASOR_SOURCE "/tests/meep/" + name;
    const auto power = [&](const char* setting) {
      return Finished(resolve(io::load_scene(stem + ".toml", {setting}))).curve(0).y[0].values;
    };
    std::vector<double> errors = power("object.0.enabled=true");
    const std::vector<double> without = power("object.0.enabled=false");
    std::ifstream file(stem + ".csv");
    file.ignore(1000, '\n');
    for (std::size_t i = 0; i < errors.size(); ++i) {
      double meep = 0;
      ASSERT_TRUE(file >> meep);
      errors[i] = errors[i] / without[i] / meep - 1;
    }
    expect_within("3D: power against Meep, " + name + ".toml", 100 * test::largest(errors), 2, "%");
  }
}

// Its lowest mode has kr = 2.7437, where (x·j₁(x))' = 0.
TEST(Space, AHollowInAMetalBackgroundRings) {
  for (const std::string metal : {"metal", "copper"}) {
    const Finished hollow(R"(
      domain = { size = ["28 cm", "28 cm", "28 cm"], cell = "1.2 cm", boundary = "metal" }
      object = [{ shape = "sphere", center = [0, 0, 0], radius = "12 cm", material = "vacuum" }]
      source = [{ type = "dipole", center = ["2 cm", "1 cm", 0], frequency = "1.1 GHz", waveform = "pulse", bandwidth = "0.4 GHz" }]
      monitor = [{ type = "resonances", name = "ringing", center = ["-3 cm", 0, "2 cm"] }])",
                          {"domain.background=" + metal});
    EXPECT_LT(percent_off(hollow("resonance(ringing, 1.09 GHz)"), 2.7437 * kLightSpeed / (kTwoPi * 0.12)), 0.5)
        << metal;
  }
}

TEST(Space, ARightHandedWaveTurnsClockwiseAlongItsTravel) {
  waves3d::Run run(test::best_processor(), test::space_of(R"(
    domain = { size = [1, 1, 2], cell = "2 cm", boundary = { x = "periodic", y = "periodic" } }
    source = [{ type = "plane", direction = [0, 0, 1], polarization = "right", wavelength = "1 m" }]
    monitor = [{ type = "probe", name = "p", center = [0, 0, 0] }])"));
  run.advance(1500);
  const waves::Curve probe = run.readings()[0][0];
  const std::vector<double>& x = probe.y[0].values;
  const std::vector<double>& y = probe.y[1].values;
  EXPECT_NEAR(std::hypot(x[1400], y[1400]), std::sqrt(0.5), 0.01);
  EXPECT_GT(x[1400] * y[1401] - y[1400] * x[1401], 0) << "from x towards y";
}

}  // namespace
}  // namespace phasor::waves3d
