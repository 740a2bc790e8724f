#include <fmt/format.h>

#include "tests/support/space.h"

namespace phasor::waves3d {
namespace {

using test::expect_within;
using test::Finished;

// The plane of incidence lies askew to both periodic axes.
constexpr const char* kHalfSpace = R"toml(
  parameter = [{ name = "a", value = "50 deg" }]
  domain = { size = [1, 0.08, 0.08], cell = 0.02, boundary = { y = "periodic", z = "periodic" } }
  object = [{ shape = "box", center = [1, 0, 0], size = [2, 9, 9], material = { index = 1.5 } }]
  source = [{ type = "plane", direction = ["cos(a)", "0.6 * sin(a)", "0.8 * sin(a)"], wavelength = 1 }]
  monitor = [{ type = "flux", name = "through", center = [0.3, 0, 0], size = [0, 1, 1] },
             { type = "flux", name = "back", center = [-0.3, 0, 0], size = [0, 1, 1], scattered = true }])toml";
constexpr const char* kAcrossPlane = "source.0.polarization=[0, 0.8, -0.6]";
constexpr const char* kInPlane = R"toml(source.0.polarization=["-sin(a)", "0.6 * cos(a)", "0.8 * cos(a)"])toml";

// In shares of the incident power: how far the transmission and the reflection are from Fresnel's.
double fresnel_error(const Finished& run, std::size_t row, double sine, bool is_in_plane) {
  const double before = std::sqrt(1 - sine * sine);
  const double after = std::sqrt(1 - sine * sine / 2.25);
  const double reflected = std::pow(
      is_in_plane ? (1.5 * before - after) / (1.5 * before + after) : (before - 1.5 * after) / (before + 1.5 * after),
      2);
  const double sent = 0.08 * 0.08 * before / (2 * kVacuumImpedance);
  return test::worse(std::abs(run.curve(0).y[0].values.at(row) / sent - (1 - reflected)),
                     std::abs(run.curve(1).y[0].values.at(row) / sent + reflected));
}

TEST(SpaceBloch, ASlantedWaveIsReflectedAsFresnelSays) {
  double worst = 0;
  for (const bool is_in_plane : {false, true}) {
    const Finished run(kHalfSpace, {is_in_plane ? kInPlane : kAcrossPlane});
    worst = test::worse(worst, fresnel_error(run, 0, std::sin(50 * kDegree), is_in_plane));
  }
  expect_within("3D: Fresnel's shares at 50°, between Bloch edges", 100 * worst, 1, "%");
}

// Its wavenumber along the surface is the same at every frequency, so its angle is not.
TEST(SpaceBloch, ASlantedPulseHasItsOwnAngleAtEachFrequency) {
  const std::string band = "frequencies={ from = '270 MHz', to = '330 MHz', count = 3 }";
  for (const bool is_in_plane : {false, true}) {
    const Finished run(kHalfSpace, {is_in_plane ? kInPlane : kAcrossPlane, "a=30 deg", "source.0.waveform=pulse",
                                    "source.0.bandwidth=80 MHz", "monitor.0." + band, "monitor.1." + band});
    for (std::size_t row = 0; row < 3; ++row)
      EXPECT_LT(fresnel_error(run, row, 0.5 * kLightSpeed / run.curve(0).x.values[row], is_in_plane), 0.01) << row;
  }
}

// With a quarter of a cycle for each period, four periods repeat. Everything here crosses an edge.
TEST(SpaceBloch, OnePeriodIsLikeFourWithPhasedSources) {
  const auto traces = [](int periods) {
    std::string text = fmt::format(
        "domain = {{ size = [0.6, {}, 0.5], cell = 0.05, boundary = {{ y = 'periodic', z = 'metal' }}, bloch = [0, {}, "
        "0] }}\n"
        "monitor = [{{ type = 'probe', name = 'p', center = [0.2, 0.21, 0.03] }}]\n",
        0.4 * periods, periods == 1 ? 0.25 : 0);
    for (int n = 0; n < periods; ++n) {
      text += fmt::format(R"(
        [[object]]
        shape = "sphere"
        center = [0, {0}, 0]
        radius = 0.12
        material = {{ index = [1.7, 1.3, 1.1], axis = [1, 2, 3], drude = {{ frequency = "150 MHz", damping = "5 MHz" }}, cyclotron = "100 MHz" }}
        [[object]]
        shape = "wire"
        points = [[-0.2, {1}, -0.11], [-0.2, {2}, -0.11]]
        radius = 0.002
        material = "metal"
        [[source]]
        type = "dipole"
        center = [-0.1, {0}, 0.14]
        direction = [1, 2, 3]
        wavelength = 1
        phase = {3}
        )",
                          0.4 * n + 0.187, 0.4 * n - 0.2, 0.4 * n + 0.2, -90 * n);
    }
    // So that sources past the edge are where they repeat.
    Scene scene = test::space_of(text, {"domain.size.1=4"});
    scene.size.y = 0.4 * periods;
    waves3d::Run run(test::best_processor(), scene);
    run.advance(300);
    return run.readings()[0][0].y;
  };
  const std::vector<waves::Column> one = traces(1);
  std::vector<waves::Column> four = traces(4);
  for (std::size_t part = 0; part < one.size(); ++part) {
    for (std::size_t i = 0; i < one[part].values.size(); ++i) four[part].values[i] -= one[part].values[i];
    EXPECT_LT(test::largest(four[part].values), 1e-3 * test::largest(one[part].values)) << one[part].name;
  }
}

}  // namespace
}  // namespace phasor::waves3d
