#pragma once

#include "sim/waves/monitors/recorded.h"
#include "sim/waves/monitors/spectral.h"

namespace phasor::waves {

// The fields at one point against time, and their spectrum.
struct ProbeMonitor {
  static constexpr MonitorTraits kTraits{MonitorTraits::Records::trace, kTime};
  static constexpr double kBeatsShown = 2.2;
  Vec2 center{};

  bool operator==(const ProbeMonitor&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {center}; }

  static std::vector<Curve> read(const Recorded& recorded);

  // A steady wave's amplitude is that of its last period.
  static Summary summary(const Curve& curve, const Scene& scene) {
    const std::vector<double>& times = curve.x.values;
    const bool whole = times.empty() || std::ranges::any_of(sent_signals(scene), &Signal::pulsed);
    const std::size_t first =
        whole ? 0 : std::ranges::lower_bound(times, times.back() - reference_period(scene)) - times.begin();
    return {{"peak", std::abs(value_in(curve.y[0], peak_row(curve, first)))}};
  }
};

}  // namespace phasor::waves
