#pragma once

#include <variant>

#include "sim/waves/monitors/bands_monitor.h"
#include "sim/waves/monitors/energy_monitor.h"
#include "sim/waves/monitors/far_field_monitor.h"
#include "sim/waves/monitors/field_monitor.h"
#include "sim/waves/monitors/flux_monitor.h"
#include "sim/waves/monitors/line_monitor.h"
#include "sim/waves/monitors/orders_monitor.h"
#include "sim/waves/monitors/probe_monitor.h"
#include "sim/waves/monitors/resonance_monitor.h"
#include "sim/waves/monitors/screen_monitor.h"

namespace phasor::waves {

// Each kind has a file in this folder, with its kTraits, path(), read() and summary(), and as its traits ask, its
// summed() and metrics().
struct Monitor {
  std::variant<ProbeMonitor, ScreenMonitor, FluxMonitor, FarFieldMonitor, LineMonitor, ResonanceMonitor, EnergyMonitor,
               FieldMonitor, OrdersMonitor, BandsMonitor>
      kind{};
  std::string name{};
  int id = 0;
  Band band{};
  bool is_plotted = true;

  bool operator==(const Monitor&) const = default;
  // Null if it is of another kind.
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&kind);
  }
  [[nodiscard]] MonitorTraits traits() const {
    return std::visit([](const auto& own) { return own.kTraits; }, kind);
  }
  [[nodiscard]] bool converges() const { return traits().converges(); }
  // Nothing, a point, two ends, or a box_path().
  [[nodiscard]] std::vector<Vec2> path() const {
    return std::visit([](const auto& own) { return own.path(); }, kind);
  }
};

}  // namespace phasor::waves
