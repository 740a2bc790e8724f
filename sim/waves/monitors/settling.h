#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/waves/monitors/finality.h"
#include "sim/waves/monitors/snapshots.h"
#include "sim/waves/solver/checkpoint.h"

namespace phasor::waves {

// Says when a run has settled: the pattern at a scatter of cells has stopped changing, or a pulse has gone, and the
// monitors' readings have stopped changing too. Where something rings on, the readings alone must hold for longer.
class Settling {
 public:
  enum class State {
    changing,
    ringing,  // still changing, long after the waves have crossed
    settled,
    never,  // a source moves, pulses mix with continuous waves, or the pattern has too many frequencies
  };

  Settling(Processor& processor, const Scene& scene, const Grid& grid, std::int64_t step);

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool watching() const { return state_ == State::changing || state_ == State::ringing; }
  // The estimate of the change that is still to come, as a share of the pattern.
  [[nodiscard]] double remaining() const { return remaining_; }
  // True if the readings agreed when they were last looked at, and only time to confirm that was lacking.
  [[nodiscard]] bool is_nearly_settled() const;
  // False once that monitor's own reading has held for long, whatever the others do.
  [[nodiscard]] bool is_changing(const std::string& monitor) const;
  // Steps from one verdict to the next.
  [[nodiscard]] std::int64_t interval() const { return interval_; }

  [[nodiscard]] std::int64_t next_stop() const;
  void visit(const Pass& pass, bool pulses_over);
  // The step at which it wants the monitors' figures.
  [[nodiscard]] std::int64_t next_verdict() const;
  void judge_readings(std::vector<Metrics> metrics);
  void transfer(Checkpoint& checkpoint) {
    checkpoint.keep(verdict_step_, verdicts_, samples_, last_, last_change_, peak_, remaining_, pattern_state_,
                    readings_, state_);
  }

 private:
  using Pattern = std::vector<std::complex<double>>;

  [[nodiscard]] Pattern pattern(std::int64_t step) const;
  void judge(const Pattern& now, bool pulses_over);
  void conclude();

  Sampler sampler_;
  std::vector<double> turns_;  // of each frequency in one step
  bool only_pulses_;
  int stride_;
  std::int64_t interval_;
  std::int64_t verdict_step_;
  int verdicts_ = 0;
  std::vector<std::vector<float>> samples_;
  Pattern last_;
  Pattern last_change_;
  double peak_ = 0;
  double remaining_ = 1;
  State pattern_state_ = State::changing;
  std::optional<Finality> readings_;  // if any monitor converges
  State state_ = State::changing;
};

}  // namespace phasor::waves
