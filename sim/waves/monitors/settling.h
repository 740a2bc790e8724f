#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "sim/waves/checkpoint.h"
#include "sim/waves/monitors/snapshots.h"

namespace phasor::waves {

// Watches a scatter of cells, and says when the pattern has stopped changing. A pulse has settled once it has gone.
class Settling {
 public:
  enum class State {
    changing,
    ringing,  // still changing, long after the waves have crossed
    settled,
    never,  // a source moves, or there are too many frequencies
  };

  Settling(Processor& processor, const Scene& scene, const Grid& grid, std::int64_t step);

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool watching() const { return state_ == State::changing || state_ == State::ringing; }
  // The estimate of the change that is still to come, as a share of the pattern.
  [[nodiscard]] double remaining() const { return remaining_; }
  // Steps from one verdict to the next.
  [[nodiscard]] std::int64_t interval() const { return interval_; }

  [[nodiscard]] std::int64_t next_stop() const;
  void visit(const Pass& pass, bool pulses_over);
  void transfer(Checkpoint& checkpoint) {
    checkpoint.keep(verdict_step_, verdicts_, samples_, last_, last_change_, peak_, remaining_, state_);
  }

 private:
  using Pattern = std::vector<std::complex<double>>;

  [[nodiscard]] Pattern pattern(std::int64_t step) const;
  void judge(const Pattern& now, bool pulses_over);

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
  State state_ = State::changing;
};

}  // namespace phasor::waves
