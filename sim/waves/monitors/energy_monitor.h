#pragma once

#include "sim/waves/monitors/recorded.h"

namespace phasor::waves {

struct EnergyMonitor {
  static constexpr MonitorTraits kTraits{MonitorTraits::Records::energy, kTime};

  bool operator==(const EnergyMonitor&) const = default;
  static std::vector<Vec2> path() { return {}; }
  static std::vector<Curve> read(const Recorded& recorded) { return {recorded.energy()}; }
  static Summary summary(const Curve& curve, const Scene& /*scene*/) {
    return {{"energy", value_in(curve.y[0], curve.x.values.size() - 1)}};
  }
};

}  // namespace phasor::waves
