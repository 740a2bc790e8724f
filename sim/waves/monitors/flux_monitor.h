#pragma once

#include "sim/waves/monitors/recorded.h"

namespace phasor::waves {

// The power that crosses a line to its right-hand side, or its share of the power in the reference run.
struct FluxMonitor {
  static constexpr MonitorTraits kTraits{.records = MonitorTraits::Records::flow_sums,
                                         .along = kFrequency,
                                         .reach = MonitorTraits::Reach::total,
                                         .reads = MonitorTraits::Reads::power,
                                         .is_spectral = true};
  enum class Measure { power, transmission, reflection };
  Vec2 from{};
  Vec2 to{};
  Measure measure = Measure::power;
  std::string incident{};  // the line whose power in the reference run is 100%, if it is not this one

  bool operator==(const FluxMonitor&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {from, to}; }
  [[nodiscard]] SummedPlaces summed(const MonitorSetting& setting) const {
    return {split_flux_line(setting.grid, path())};
  }
  [[nodiscard]] std::vector<Curve> read(const Recorded& recorded) const;
  // What lines say together counts too, so the first in the scene gives the metrics of them all.
  static std::vector<Metrics> metrics(const Recorded& recorded);
  static Summary summary(const Curve& curve, const Scene& /*scene*/) {
    return {{curve.y[0].name, value_in(curve.y[0], curve.x.values.size() / 2)}};
  }
};

// Only a flux line and a grating's orders measure anything but their own reading.
FluxMonitor::Measure measure_of(const Monitor& monitor);
// True if the reference run must have it, among all those of the scene.
bool serves_reference(const Monitor& monitor, const std::vector<Monitor>& all);

}  // namespace phasor::waves
