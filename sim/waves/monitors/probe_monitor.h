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

  static std::vector<Curve> read(const Recorded& recorded) {
    constexpr double kPeriodsShown = 12;
    const std::vector<Signal> signals = sent_signals(recorded.scene);
    const bool transient = std::ranges::any_of(signals, &Signal::pulsed);
    const double dt = recorded.grid.dt;
    Curve trace = recorded.trace();
    trace.span = std::max((transient ? 8 : 1) * kPeriodsShown * reference_period(recorded.scene),
                          kBeatsShown * beat_period(recorded.scene));
    double highest = 2 / reference_period(recorded.scene);
    for (const Signal& signal : signals) highest = std::max(highest, 1.5 * signal.frequency + signal.bandwidth);
    const Spectrum spectrum = spectrum_of(trace.y[0].values, transient, highest * dt);
    Curve curve{.name = recorded.name + ".spectrum",
                .x = frequency_column(),
                .y = {{"amplitude", trace.y[0].unit + (transient ? "/Hz" : "")}}};
    for (const double amplitude : spectrum.amplitudes) {
      curve.x.values.push_back(static_cast<double>(curve.x.values.size()) * spectrum.resolution / dt);
      curve.y[0].values.push_back(amplitude * (transient ? dt : 1));
    }
    return {std::move(trace), std::move(curve)};
  }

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
