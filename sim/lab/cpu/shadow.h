#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>
#include <span>

#include "sim/lab/cpu/instruction.h"

namespace phasor::lab::cpu {

// Who made an access, when and how.
struct Stamp {
  enum Use : unsigned { none, read, write, volatile_write, atomic };
  static constexpr unsigned kThreads = 1U << 30U;
  static constexpr unsigned kTimes = 1U << 20U;
  static constexpr unsigned kTallies = 1U << 10U;

  Bits thread : 30 = 0;  // counting through each block in turn
  Bits time : 20 = 0;    // by its warp's clock
  Bits tally : 10 = 0;   // which gives its line
  Bits use : 3 = none;
  Bits several : 1 = 0;  // another thread has written here too
};

// The last accesses to each cell of some memory. Blocks on other cores use it too, so a stamp is moved whole.
class Shadow {
 public:
  // A cell has `grain` bytes, a power of two.
  Shadow(std::size_t bytes, int grain);

  [[nodiscard]] int shift() const { return shift_; }
  void clear();

  // Memory that is only written, or only read, leaves half of its shadow untouched, and the system need not supply it.
  std::atomic<bool> has_writes = false;
  std::atomic<bool> has_others = false;
  [[nodiscard]] Bits& last_write(std::size_t cell) const { return stamps_.get()[cell]; }
  // Reads and earlier atomics. With two, one is by another thread than the next writer.
  [[nodiscard]] std::span<Bits, 2> others(std::size_t cell) const {
    return std::span<Bits, 2>(stamps_.get() + cells_ + 2 * cell, 2);
  }

  static Stamp load(Bits& place) {
    return std::bit_cast<Stamp>(std::atomic_ref(place).load(std::memory_order_relaxed));
  }
  static void store(Bits& place, Stamp stamp) {
    std::atomic_ref(place).store(std::bit_cast<Bits>(stamp), std::memory_order_relaxed);
  }

 private:
  int shift_;
  std::size_t cells_;
  std::unique_ptr<Bits, decltype(&std::free)> stamps_;
};

}  // namespace phasor::lab::cpu
