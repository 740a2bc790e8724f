#pragma once

#include "sim/waves/monitors/recorded.h"

namespace phasor::waves {

// Along a line, the intensity of a plane wave with the same out-of-plane field, in the material that is there.
struct ScreenMonitor {
  static constexpr MonitorTraits kTraits{
      .records = MonitorTraits::Records::field_sums, .along = kLength, .reads = MonitorTraits::Reads::intensity};
  Vec2 from{};
  Vec2 to{};
  bool shows_colour = false;  // on the picture

  bool operator==(const ScreenMonitor&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {from, to}; }
  [[nodiscard]] SummedPlaces summed(const MonitorSetting& setting) const { return {split_path(setting.grid, path())}; }
  static std::vector<Curve> read(const Recorded& recorded);
  [[nodiscard]] std::vector<Metrics> metrics(const Recorded& recorded) const;
  static Summary summary(const Curve& curve, const Scene& /*scene*/) { return peak_summary(curve); }
};

}  // namespace phasor::waves
