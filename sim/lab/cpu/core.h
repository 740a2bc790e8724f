#pragma once

#include <deque>

#include "sim/core/stopwatch.h"
#include "sim/lab/cpu/block.h"

namespace phasor::lab::cpu {

// The blocks of one step, as the cores share them out.
struct BlockQueue {
  std::int64_t count = 0;
  std::atomic<std::int64_t> next = 0;
  std::atomic<bool> is_closed = false;  // a thread has been stopped, and no later one can be the first
};

// Runs one block after another. While a block waits for a later one, it takes that on too, as a GPU would have.
class Core : NonCopyable {
 public:
  explicit Core(Device& device) : notes(device.code), device_(device) {}

  // Until that much time has passed on the watch, or there is no block left.
  void work(BlockQueue& queue, const Stopwatch& watch, double seconds);
  // Before the next step.
  void forget_blocks();

  // Null if it has none in hand.
  [[nodiscard]] const Block* first_block() const;
  // Of work, since it last finished a block or reached further through an array.
  [[nodiscard]] double stalled_seconds() const { return stalled_seconds_; }

  Notes notes;

 private:
  bool admit(BlockQueue& queue);
  void wait(BlockQueue& queue);

  Device& device_;
  std::deque<std::unique_ptr<Block>> running_;
  std::vector<std::unique_ptr<Block>> spare_;
  double stalled_seconds_ = 0;
  int idle_turns_ = 0;
  int threads_alive_ = 0;  // in the last block that waited
};

}  // namespace phasor::lab::cpu
