#pragma once

#include "sim/waves/monitors/recorded.h"

namespace phasor::waves {

// The share of the incident power in each of a grating's orders. Its line spans a period. Before the objects it
// measures what they reflect, and anywhere else what passes.
struct OrdersMonitor {
  static constexpr MonitorTraits kTraits{.records = MonitorTraits::Records::flow_sums,
                                         .along = kNumber,
                                         .reach = MonitorTraits::Reach::total,
                                         .reads = MonitorTraits::Reads::power,
                                         .is_spectral = true};
  Vec2 from{};
  Vec2 to{};

  bool operator==(const OrdersMonitor&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {from, to}; }
  // The axis that it runs along.
  [[nodiscard]] Vec2 axis() const {
    return std::abs(to.x - from.x) > std::abs(to.y - from.y) ? Vec2{1, 0} : Vec2{0, 1};
  }
  [[nodiscard]] SummedPlaces summed(const MonitorSetting& setting) const {
    return {split_flux_line(setting.grid, path())};
  }
  // The table, and a plot of the orders at the frequency nearest to the first source's.
  [[nodiscard]] std::vector<Curve> read(const Recorded& recorded) const;
  static std::vector<Metrics> metrics(const Recorded& recorded);
  static Summary summary(const Curve& curve, const Scene& scene);
};

// From its plot. An order that is cut off has none.
double share_in_order(const Curve& plot, double order);

}  // namespace phasor::waves
