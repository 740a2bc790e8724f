#pragma once

#include <cstdint>
#include <vector>

#include "sim/waves/solver/run.h"

namespace phasor::waves {

// Lets a run go back to any step since its last edit: it keeps checkpoints, and replays from the nearest. When they
// fill the budget, every other one is dropped, so they always span the whole time.
class Timeline {
 public:
  // The run must outlive it.
  Timeline(Run& run, std::size_t budget_bytes);

  // What the window allows: a quarter of the memory that is free, and at most 512 MB on the CPU or 4 GB on a GPU.
  static std::size_t usual_budget(const Processor& processor);

  // Call it after every update() or restart() of the run.
  void begin();
  // In place of that, while one edit follows another: it keeps nothing until begin().
  void suspend();
  void advance(std::int64_t steps);
  // Goes to the last checkpoint at or before `step`, unless the run is between the two already.
  void approach(std::int64_t step);

  // False if not even one checkpoint fits.
  [[nodiscard]] bool can_rewind() const { return !marks_.empty(); }
  [[nodiscard]] std::int64_t earliest() const { return marks_.empty() ? run_.step() : marks_.front().step; }
  [[nodiscard]] std::int64_t latest() const { return latest_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Mark {
    std::int64_t step;
    Checkpoint checkpoint;
  };

  void add_mark();
  void thin_out();

  Run& run_;
  std::size_t budget_;
  std::vector<Mark> marks_;
  std::vector<Checkpoint> spare_;  // allocating is slow on a GPU
  std::int64_t interval_ = 0;
  std::int64_t latest_ = 0;
};

}  // namespace phasor::waves
