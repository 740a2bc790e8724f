#pragma once

#include <deque>
#include <limits>
#include <map>
#include <optional>

#include "sim/waves/monitors/averages.h"
#include "sim/waves/monitors/energy_meter.h"
#include "sim/waves/monitors/harmonics.h"
#include "sim/waves/monitors/probe.h"
#include "sim/waves/monitors/settling.h"
#include "sim/waves/solver/solver.h"

namespace phasor::waves {

struct EnergyLog {
  std::vector<double> times;
  std::vector<double> joules;  // per metre of depth
};

// Which averages of the whole picture are kept.
enum class Averaging { none, plain, by_tone, with_faces };

// All that watches a run.
class Instruments {
 public:
  // Probes keep their last `probe_samples`, or more if a beat is longer.
  Instruments(Processor& processor, const Grid& grid, std::size_t probe_samples)
      : processor_(processor), grid_(grid), probe_samples_(probe_samples) {}

  // Monitors that were there before keep what they have. Returns the places to record. A reference run keeps time with
  // `lit`, the scene that it belongs to. `sources` holds the cells that far fields must take in.
  const std::vector<Place>& connect(const Scene& scene, const Scene& lit, const Medium& medium, Rect sources,
                                    std::int64_t step);
  // These two cost time or memory, so they run only when asked for.
  void keep_averages(Averaging wanted, const Scene& scene, std::int64_t step);
  void watch_settling(bool wanted, const Scene& scene, std::int64_t step);
  void clear();
  void transfer(Checkpoint& checkpoint, const Scene& scene, std::int64_t step);

  // The step at which the next batch must end.
  [[nodiscard]] std::int64_t next_stop(std::int64_t step, std::int64_t end) const;
  // After a batch from `step` to `stop`, within a call that runs to `end`.
  void take(const Solver& solver, std::int64_t step, std::int64_t stop, std::int64_t end, bool pulses_over);

  // The step at which the settling wants the monitors' figures.
  [[nodiscard]] std::int64_t next_verdict() const {
    return settling_ ? settling_->next_verdict() : std::numeric_limits<std::int64_t>::max();
  }
  void judge(std::vector<Metrics> metrics) {
    if (settling_) settling_->judge_readings(std::move(metrics));
  }

  [[nodiscard]] const SummedPlaces& summed(int monitor_id) const { return summed_.at(monitor_id); }
  [[nodiscard]] const Probe& probe(int monitor_id) const { return probes_.at(monitor_id); }
  [[nodiscard]] const Harmonics& harmonics(int monitor_id) const { return harmonics_.at(monitor_id); }
  [[nodiscard]] const EnergyLog& energy() const { return energy_; }
  // Null if they are not kept.
  [[nodiscard]] const Averages* averages(Component of = kCentre) const {
    return of < averages_.size() ? &averages_[of] : nullptr;
  }
  [[nodiscard]] const Settling* settling() const { return settling_ ? &*settling_ : nullptr; }

 private:
  std::vector<Place> connect_monitors(const Scene& scene, std::int64_t step);
  void make_averages();
  void log_energy(double joules, std::int64_t step);

  Processor& processor_;
  Grid grid_;
  std::size_t probe_samples_;
  std::optional<std::pair<std::vector<Monitor>, std::vector<Source>>> connected_;
  std::vector<Place> places_;
  std::map<int, Probe> probes_;
  int probe_taps_ = 0;
  std::map<int, Harmonics> harmonics_;
  std::map<int, SummedPlaces> summed_;
  EnergyLog energy_;
  std::int64_t energy_stride_ = 0;  // zero if no monitor wants it
  std::optional<EnergyMeter> energy_meter_;
  Averaging averaging_ = Averaging::none;
  std::deque<Averages> averages_;  // by component
  std::optional<Settling> settling_;
};

}  // namespace phasor::waves
