#pragma once

#include "sim/waves/monitors/recorded.h"

namespace phasor::waves {

// The power that goes in each direction: all round for a box, and to the right-hand side of a line.
struct FarFieldMonitor {
  static constexpr MonitorTraits kTraits{.records = MonitorTraits::Records::flow_sums,
                                         .along = kAngle,
                                         .reach = MonitorTraits::Reach::far,
                                         .reads = MonitorTraits::Reads::power};
  std::vector<Vec2> corners{};  // the ends of a line, or a box_path()
  Vec2 angles{};                // the first and the last direction, in degrees; if they are equal, all

  bool operator==(const FarFieldMonitor&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return corners; }
  // A box is its own path. A line is closed round the objects and the sources, where it can be.
  [[nodiscard]] SummedPlaces summed(const MonitorSetting& setting) const;
  static std::vector<Curve> read(const Recorded& recorded);
  static std::vector<Metrics> metrics(const Recorded& recorded);
  static Summary summary(const Curve& curve, const Scene& /*scene*/) { return peak_summary(curve); }
};

}  // namespace phasor::waves
