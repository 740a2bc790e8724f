#include "sim/waves/monitors/probe_monitor.h"

#include "sim/waves/model/scene.h"

namespace phasor::waves {

std::vector<Curve> ProbeMonitor::read(const Recorded& recorded) {
  constexpr double kPeriodsShown = 12;
  const std::vector<Signal> signals = sent_signals(recorded.scene);
  const bool transient = std::ranges::any_of(signals, &Signal::pulsed);
  const double dt = recorded.grid.dt;
  Curve trace = recorded.trace();
  trace.span = std::max((transient ? 8 : 1) * kPeriodsShown * reference_period(recorded.scene),
                        kBeatsShown * beat_period(recorded.scene));
  double highest = 2 / reference_period(recorded.scene);
  for (const Signal& signal : signals)
    highest = std::max(highest, (recorded.scene.highest_harmonic + 0.5) * signal.frequency + signal.bandwidth);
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

}  // namespace phasor::waves
