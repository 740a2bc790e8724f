#pragma once

#include "sim/waves/monitors/recorded.h"
#include "sim/waves/monitors/spectral.h"

namespace phasor::waves {

// The frequencies and Qs of what rings at one point once the pulses have passed.
struct ResonanceMonitor {
  static constexpr MonitorTraits kTraits{
      .records = MonitorTraits::Records::ringing, .along = kFrequency, .is_spectral = true};
  Vec2 center{};

  bool operator==(const ResonanceMonitor&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {center}; }

  static std::vector<Curve> read(const Recorded& recorded) {
    const Curve trace = recorded.trace();
    Curve curve{.name = recorded.name,
                .x = frequency_column(),
                .y = {{"amplitude", trace.y[0].unit}, {.name = "Q", .lossless = Resonance::kHighestQ}},
                .style = Curve::Style::stems};
    double quiet = 0;
    for (const Signal& signal : sent_signals(recorded.scene))
      quiet = std::max(quiet, signal.pulsed() ? signal.duration() : 0);
    quiet += crossing_time(recorded.scene) / 2;  // the pulse itself must have passed too
    const std::span free =
        std::span(trace.y[0].values).subspan(std::ranges::lower_bound(trace.x.values, quiet) - trace.x.values.begin());
    const std::vector<double> band = recorded.frequencies();
    const double widen = band.size() > 1 ? 1 : 1.5;
    const double dt = recorded.grid.dt;
    const Ringing ringing =
        find_all_resonances(free, std::ranges::min(band) / widen * dt, std::ranges::max(band) * widen * dt);
    // A trace that has died away is noise, which only looks crowded.
    if (ringing.is_crowded && peak_of(free) >= 1e-4 * peak_of(trace.y[0].values))
      curve.problem = "too many modes ring at once to tell apart; narrow its frequencies";
    for (const Resonance& found : ringing.is_crowded ? std::span<const Resonance>() : ringing.found) {
      curve.x.values.push_back(found.frequency / dt);
      curve.y[0].values.push_back(found.amplitude);
      curve.y[1].values.push_back(found.q);
    }
    return {curve};
  }

  // Faint modes come and go at the threshold, and are left out.
  static std::vector<Metrics> metrics(const Recorded& recorded) {
    const Curve curve = recorded.curves().front();
    Metrics found{.monitor = recorded.name, .kind = Metrics::Kind::resonances, .is_ready = curve.problem.empty()};
    for (std::size_t i = 0; i < curve.x.values.size(); ++i) {
      if (curve.y[0].values[i] < 0.05 * peak_of(curve.y[0].values)) continue;
      const double loss = 1 / curve.y[1].values[i];
      found.all.push_back({curve.x.values[i], curve.x.values[i] * std::min(1.0, 0.1 + 10 * loss)});
      found.all.push_back({loss, 6 * loss, 5 / Resonance::kHighestQ});
    }
    return {found};
  }

  static Summary summary(const Curve& curve, const Scene& /*scene*/) {
    return {{"frequency", value_in(curve.x, peak_row(curve))}, {"Q", value_in(curve.y[1], peak_row(curve))}};
  }
};

}  // namespace phasor::waves
