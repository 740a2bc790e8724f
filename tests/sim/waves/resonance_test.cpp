#include <fmt/format.h>

#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

IN_BOTH_POLARIZATIONS(Resonance);

constexpr const char* kBox = R"(
  domain = { size = [1, 0.6], cell = 0.01, boundary = "metal" }
  source = [{ type = "point", center = [0.313, 0.171], frequency = 4e8, waveform = "pulse", bandwidth = 8e8 }]
  monitor = [{ type = "probe", name = "p", center = [-0.372, -0.204] }])";

struct Mode {
  int m;
  int n;
};

// The largest error among the modes, in percent. `period` is twice a cavity's size, or a periodic box's own.
double worst_error(const Scene& scene, Vec2 period, double index, const std::vector<Mode>& modes) {
  waves::Run run(test::best_processor(), scene);
  test::run_for(run, 500e-9 * index);
  const std::vector<double> trace = test::trace_of(run);
  double worst = 0;
  for (const auto [m, n] : modes) {
    const double exact = kLightSpeed / index * std::hypot(m / period.x, n / period.y);
    worst = std::max(worst, 100 * std::abs(test::peak_near(trace, run.grid().dt, exact) / exact - 1));
  }
  return worst;
}

std::vector<Mode> cavity_modes(bool ez) {
  if (ez) return {{1, 1}, {2, 1}, {2, 2}};
  return {{1, 0}, {0, 1}, {2, 1}};
}

TEST_P(Resonance, OfACavity) {
  expect_within("Cavity resonances, 100×60 cells", worst_error(scene(kBox), {2, 1.2}, 1, cavity_modes(is_ez())), 0.3);
}

TEST_P(Resonance, OfAFilledCavity) {
  const Scene filled = scene(kBox, {"domain.background={epsilon=2.5, mu=1.6}", "source.0.frequency=2e8"});
  expect_within("Cavity resonances, ε = 2.5, μ = 1.6", worst_error(filled, {2, 1.2}, 2, cavity_modes(is_ez())), 0.3);
}

TEST_P(Resonance, OfACavityFasterThanVacuum) {
  const Scene filled = scene(kBox, {"domain.background={epsilon=0.5, mu=0.5}", "source.0.frequency=8e8"});
  expect_within("Cavity resonances, ε = μ = 0.5", worst_error(filled, {2, 1.2}, 0.5, cavity_modes(is_ez())), 0.3);
}

TEST_P(Resonance, OfACavityThatTheCellDoesNotDivide) {
  expect_within("Cavity resonances, 76.9×46.2 cells",
                worst_error(scene(kBox, {"domain.cell=0.013"}), {2, 1.2}, 1, cavity_modes(is_ez())), 0.3);
}

TEST_P(Resonance, OfATiltedCavityCutInMetal) {
  const Scene tilted =
      scene(kBox, {"domain.size=[1.3, 1.1]", "domain.background=metal", "source.0.center=[0.25, 0.25]",
                   "monitor.0.center=[-0.28, -0.31]",
                   R"(object=[{shape="rectangle", center=[0.003, 0], size=[1, 0.6], angle=17, material="vacuum"}])"});
  expect_within("Resonances of a cavity tilted by 17°", worst_error(tilted, {2, 1.2}, 1, cavity_modes(is_ez())), 0.5);
}

TEST_P(Resonance, OfAPeriodicBox) {
  const std::vector<Mode> modes{{1, 0}, {1, 1}, {2, 0}, {2, 1}};
  const std::vector<std::string> box{"domain.size=[1, 1]", "domain.boundary=periodic",
                                     "monitor.0.center=[-0.18, -0.33]"};
  Scene periodic = scene(kBox, box);
  expect_within("Periodic box resonances, 100×100 cells", worst_error(periodic, {1, 1}, 1, modes), 0.3);
  periodic.background = {.epsilon = 1.8, .mu = 1.25};
  expect_within("Periodic box resonances, ε = 1.8, μ = 1.25", worst_error(periodic, {1, 1}, 1.5, modes), 0.3);
}

TEST_P(Resonance, DecaysAtSigmaOverTwoEpsilon) {
  constexpr double kSigma = 4e-4;
  constexpr double kEpsilon = 2.2;
  waves::Run run(test::best_processor(),
                 scene(kBox, {fmt::format("domain.background={{epsilon={}, conductivity={}}}", kEpsilon, kSigma)}));
  run.advance(21000);
  const std::vector<double> trace = test::trace_of(run);
  const double cycles = kLightSpeed / std::sqrt(kEpsilon) * std::hypot(2 / 2.0, 1 / 1.2) * run.grid().dt;
  const double early = std::abs(test::amplitude_at(std::span(trace).subspan(1000, 10000), cycles));
  const double late = std::abs(test::amplitude_at(std::span(trace).subspan(11000, 10000), cycles));
  const double rate = std::log(early / late) / (10000 * run.grid().dt);
  expect_within("Decay rate σ/2ε", 100 * std::abs(rate / (kSigma / (2 * kEpsilon * kVacuumPermittivity)) - 1), 2);
}

}  // namespace
}  // namespace phasor::waves
