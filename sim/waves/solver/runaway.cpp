#include "sim/waves/solver/runaway.h"

#include <fmt/format.h>

#include "sim/waves/model/tones.h"

namespace phasor::waves {
namespace {

constexpr double kMostGrowth = 1e6;  // times the strongest source's amplitude

const char* cause_of_growth(const Scene& scene) {
  const auto any = [&](const auto& holds) {
    return scene.has_material_that([&](const Material& each) { return holds(each.activity); });
  };
  if (any([](const Activity& each) { return each.gain.strength > 0 && each.gain.saturation == 0; }))
    return "nothing limits the gain; give it a saturation";
  if (any([](const Activity& each) { return each.modulation.has_value(); }))
    return "the modulation pumps it faster than it can leave; make that weaker or slower, or add some conductivity";
  if (any([](const Activity& each) { return each.chi2 != 0 || each.chi3 != 0; }))
    return "it is so strong that χ₂E or χ₃E² rivals ε itself; lower the source's amplitude, chi2 or chi3";
  return "the gain is too strong for its width; lower its strength or its width";
}

}  // namespace

void check_growth(const Scene& scene, Solver& solver, double time) {
  double expected = 0;
  for (const Signal& signal : sent_signals(scene)) expected = std::max(expected, std::abs(signal.amplitude));
  for (const Material* material : scene.materials()) expected = std::max(expected, material->activity.gain.saturation);
  const double peak = solver.peak();
  if (peak <= kMostGrowth * std::max(expected, 1.0)) return;
  if (!std::isfinite(peak)) solver.clear();
  throw Runaway(fmt::format("the run has stopped at {}, because the field grew without bound: {}",
                            format_quantity(time, kTime, 3), cause_of_growth(scene)));
}

}  // namespace phasor::waves
