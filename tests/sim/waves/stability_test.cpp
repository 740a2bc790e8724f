#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

IN_BOTH_POLARIZATIONS(Stability);

constexpr const char* kSmall = R"(
  domain = { size = [1.25, 1], cell = 0.05 }
  source = [{ type = "point", center = [0.11, 0.23], wavelength = 1.5, waveform = "pulse", bandwidth = 5e8 }]
  monitor = [{ type = "probe", name = "p", center = [-0.13, 0.09] }, { type = "energy", name = "energy" }])";

// The field in the second half of a million steps against that in the first half, after the first tenth. Rounding
// leaves a floor, which is not growth.
void expect_no_growth(const Scene& scene, const std::string& what, bool with_imaginary_part = false) {
  waves::Run run(test::best_processor(), scene, {.probe_samples = 1});
  // The monitor reads the real part of a complex field, whose energy comes and goes. A quarter of a period ahead, the
  // sources give the imaginary part.
  Scene ahead = scene;
  for (Source& source : ahead.sources) source.signal.phase += kPi / 2;
  waves::Run other(test::best_processor(), ahead, {.probe_samples = 1});
  const auto energy_after = [&](int steps) {
    run.advance(steps);
    std::vector<double> joules = run.instruments().energy().joules;
    if (!with_imaginary_part) return joules;
    other.advance(steps);
    std::ranges::transform(joules, other.instruments().energy().joules, joules.begin(), std::plus());
    return joules;
  };
  const double peak = test::largest(energy_after(200));
  const std::vector<double> energy = energy_after(1'000'000);
  const std::span<const double> all(energy);
  const double middle = test::largest(all.subspan(all.size() / 10, all.size() * 4 / 10));
  const double late = test::largest(all.subspan(all.size() / 2));
  EXPECT_LE(late, 1.01 * middle + 1e-12 * peak) << what;
  EXPECT_LE(late, 1.001 * peak) << what;
  EXPECT_LT(test::largest(run.solver().save().fields), 1e3) << what << ", the absorbing layers included";
}

TEST_P(Stability, SmoothedEdgesOfHighContrastInAClosedBox) {
  expect_no_growth(scene(kSmall, {"domain.boundary=periodic",
                                  R"(object=[{shape="circle", center=[0.2, -0.1], radius=0.27, material={epsilon=40}},
      {shape="rectangle", center=[-0.3, 0.3], size=[0.5, 0.06], angle=33, material={epsilon=12, mu=3}},
      {shape="circle", center=[-0.3, -0.25], radius=0.13, material={epsilon=3, conductivity=1e-6}}])"}),
                   "dielectrics");
}

TEST_P(Stability, DispersiveRods) {
  expect_no_growth(
      scene(
          kSmall,
          {R"(object=[{shape="circle", center=[0.2, -0.1], radius=0.22, material={drude={frequency=5e8, damping=1e5}}},
      {shape="circle", center=[-0.2, 0], radius=0.23, material={epsilon=2, lorentz=[{strength=3, frequency=2e8, damping=1e5}]}},
      {shape="circle", center=[0.4, 0.3], radius=0.12, material="gold"}])"}),
      "Drude, Lorentz and gold");
}

TEST_P(Stability, ADrudeFilmThroughTheAbsorbingEdge) {
  expect_no_growth(
      scene(kSmall,
            {R"(object=[{shape="rectangle", center=[0, -0.06], size=[9, 0.17], material={drude={frequency=4e8}}}])"}),
      "film");
}

TEST_P(Stability, ASlotInDrudeMetalThroughTheAbsorbingEdge) {
  expect_no_growth(
      scene(
          kSmall,
          {R"(object=[{shape="rectangle", center=[0, 0.15], size=[9, 0.6], material={drude={frequency=5e8, damping=1e5}}},
      {shape="rectangle", center=[0, 0.18], size=[9, 0.12], material={index=1.5}}])"}),
      "slot");
}

TEST_P(Stability, NegativeDebyeAndAnisotropicMediaThroughTheAbsorbingEdge) {
  for (const std::string material :
       {"{drude={frequency=2.8e8, damping=1e5}, mu_drude={frequency=2.8e8, damping=1e5}}",
        "{mu_lorentz=[{strength=2, frequency=1.6e8, damping=1e5}]}", "{epsilon=2, debye=[{strength=30, time=1e-9}]}",
        "{epsilon=[1.2, 9, 4], angle=35}", "{epsilon=2, chi3=0.01}"}) {
    expect_no_growth(
        scene(kSmall, {R"(object=[{shape="rectangle", center=[0, -0.2], size=[9, 0.37], material=)" + material + "}]"}),
        material);
  }
}

TEST_P(Stability, ATurnedCrystalBetweenBlochEdges) {
  for (const std::string edges : {"{x='periodic', y='periodic'}", "{x='absorbing', y='periodic'}"}) {
    expect_no_growth(
        scene(kSmall,
              {"domain.boundary=" + edges,
               edges.find("absorbing") == std::string::npos ? "domain.bloch=[0.1, 0.3]" : "domain.bloch=[0, 0.3]",
               R"(object=[{shape="circle", center=[0, 0.4], radius=0.3, material={epsilon=[1, 12, 5], angle=50}}])"}),
        edges, true);
  }
}

// Each holds waves for ever, whose tails reach far into the absorbing edges.
TEST_P(Stability, WavesThatAreBoundInAChannel) {
  const std::string slab = R"(object=[{shape="rectangle", center=[0, 0], size=[0.2, 99], material={index=3}}])";
  expect_no_growth(scene(kSmall, {"domain.boundary={x='absorbing', y='periodic'}", "domain.size=[1, 3]", slab}),
                   "slab");
  expect_no_growth(scene(kSmall, {"domain.boundary={x='absorbing', y='periodic'}", "domain.bloch=[0, 0.12]", slab}),
                   "Bloch slab", true);
  expect_no_growth(scene(kSmall, {"domain.boundary={x='metal', y='absorbing'}",
                                  R"(object=[{shape="circle", center=[0, 0], radius=0.3, material={epsilon=6}}])"}),
                   "rod between walls");
}

}  // namespace
}  // namespace phasor::waves
