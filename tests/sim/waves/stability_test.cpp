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
void expect_no_growth(const Scene& scene, const std::string& what) {
  waves::Run run(test::best_processor(), scene, {.probe_samples = 1});
  run.advance(200);
  const double peak = test::largest(run.instruments().energy().joules);
  run.advance(1'000'000);
  const std::vector<double>& energy = run.instruments().energy().joules;
  const std::span<const double> all(energy);
  const double middle = test::largest(all.subspan(all.size() / 10, all.size() * 4 / 10));
  const double late = test::largest(all.subspan(all.size() / 2));
  EXPECT_LE(late, 1.01 * middle + 1e-12 * peak) << what;
  // With a Bloch phase this is the real part's energy, which comes and goes.
  EXPECT_TRUE(run.grid().is_complex() || late <= 1.001 * peak) << what << ": " << late << " after " << peak;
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
  expect_no_growth(
      scene(kSmall,
            {"domain.boundary=periodic", "domain.bloch=[0.1, 0.3]",
             R"(object=[{shape="circle", center=[0, 0.4], radius=0.3, material={epsilon=[1, 12, 5], angle=50}}])"}),
      "Bloch");
}

}  // namespace
}  // namespace phasor::waves
