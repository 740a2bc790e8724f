#pragma once

#include <memory>

#include "app/engine/orders.h"
#include "sim/core/stopwatch.h"

namespace phasor::engine {

// The plots and the cards. `scope` measures those readings.
Measurements measurements_of(const document::Setup& setup, const waves::Scene& scene, const waves::Readings& readings,
                             const Scope& scope, bool steady);

// Reads a run's monitors and checks for the window, as often as that is cheap, and judges whether each number is
// steady.
class MeasurementReader {
 public:
  // The scene has changed at this simulated time, so no earlier value counts.
  void forget(double time);
  // The run is about to be repeated, so its spectra and checks stand until the next change.
  void hold(const waves::Run& run, const document::Setup& setup);
  // So as to take no more than that share of the time, this may return the last reading again.
  std::shared_ptr<const Measurements> read(const waves::Run& run, const document::Setup& setup, double share_of_time);

 private:
  [[nodiscard]] bool is_steady(const waves::Run& run) const;

  std::shared_ptr<const Measurements> last_;
  std::shared_ptr<const Measurements> held_;
  Stopwatch since_reading_;
  double cost_ = 0;  // seconds
  double changed_at_ = 0;
};

}  // namespace phasor::engine
