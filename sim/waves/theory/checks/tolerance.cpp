#include <algorithm>

#include "sim/core/constants.h"
#include "sim/waves/theory/checks/check.h"

namespace phasor::waves {
namespace {

constexpr double kUsualShare = 0.02;   // of the theory
constexpr double kFinestAngle = 0.05;  // degrees
constexpr double kFinestCells = 0.1;
constexpr double kNull = 1e-6;        // of full scale; an amount above this is held to its own size
constexpr double kNullShare = 0.005;  // of full scale

// About what the monitor would read in the strongest source's own wave.
double full_reading(const Scene& scene, const Monitor& monitor) {
  if (measure_of(monitor) != FluxMonitor::Measure::power || scene.sources.empty()) return 1;
  const Signal signal =
      std::ranges::max(scene.sources, {}, [](const Source& each) { return std::abs(each.signal.amplitude); }).signal;
  const double intensity = std::pow(signal.amplitude / (signal.pulsed() ? signal.bandwidth : 1), 2) /
                           (2 * scene.domain.impedance_at(signal.frequency));
  if (scene.domain.wave == Wave::string && monitor.traits().reads != MonitorTraits::Reads::amplitude)
    return intensity * scene.domain.size.y;
  if (monitor.traits().reads == MonitorTraits::Reads::intensity) return intensity;
  if (monitor.traits().reads == MonitorTraits::Reads::power)
    return intensity * scene.domain.nominal_speed() / signal.frequency;
  return std::abs(signal.amplitude);
}

// For a measure that reads a plot's height.
double tolerance_of_amount(const Check& check, const Scope& parameters, const Scene& scene) {
  constexpr double kStep = 1e-3;
  const auto measured_at = [&](double share) {
    Readings flat;
    for (const Monitor& monitor : scene.monitors)
      flat.push_back({{.x = {.values = {0}}, .y = {{.values = {share * full_reading(scene, monitor)}}}}});
    return check.measure.evaluate(measuring_scope(parameters, scene.monitors, flat)).value;
  };
  // Full scale is how fast it grows with full readings, in its own units. A ratio of two readings does not grow at all.
  const double growth = std::abs(measured_at(1) - measured_at(1 - kStep)) / kStep;
  const double scale = growth > 1e-6 * std::abs(measured_at(1)) ? growth : 1;
  const double size = std::abs(check.theory.value);
  // A logarithm's zero, as in 0 dB, is a full reading and no null.
  if (std::isinf(measured_at(0))) return std::max(kUsualShare * size, kNullShare * scale);
  return size < kNull * scale ? kNullShare * scale : kUsualShare * size;
}

}  // namespace

double usual_tolerance(const Check& check, const Scope& parameters, const Scene& scene) {
  const double size = std::abs(check.theory.value);
  const Dimension dimension = check.theory.dimension;
  if (check.measure.calls("at") || check.measure.calls("highest")) return tolerance_of_amount(check, parameters, scene);
  // These are places or distances on a plot, whose zero is no more exact than any other.
  if (dimension == kAngle) return std::max(kUsualShare * size, kFinestAngle);
  if (dimension == kLength) return std::max(kUsualShare * size, kFinestCells * scene.domain.cell);
  if (dimension == kTime)
    return std::max(kUsualShare * size, kFinestCells * scene.domain.cell / scene.domain.nominal_speed());
  return size < kNull ? kNullShare : kUsualShare * size;
}

}  // namespace phasor::waves
