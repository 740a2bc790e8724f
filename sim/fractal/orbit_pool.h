#pragma once

#include <vector>

#include "sim/core/buffer.h"
#include "sim/fractal/launcher.h"
#include "sim/fractal/piece_size.h"

namespace phasor::fractal {

// Orbits that outlast a launch. It sweeps over those that are going, again and again, until each is decided or waits
// at the limit.
class OrbitPool {
 public:
  static constexpr int kMostOrbits = 1 << 21;

  OrbitPool(Processor& processor, Launcher& launcher) : processor_(processor), launcher_(launcher) {}

  // Returns a slice with that room.
  Slice make_room(int orbits);
  // The pixels are in the processor's memory. If `saved`, their orbits are in the room already.
  void fill(const int* pixels, int count, bool saved);
  // A short piece of the work.
  void work(const Job& job);
  // For when the limit has risen.
  void wake();
  // Drops the waiting orbits in all but so many of the first slots.
  void thin(int slots);

  [[nodiscard]] bool is_going() const { return next_ < sweep_; }
  [[nodiscard]] int undecided() const { return sweep_ - next_ + going_count_ + waiting_count_; }
  // Since it was last filled or woken.
  [[nodiscard]] int escaped() const { return escaped_count_; }
  // In no particular order.
  [[nodiscard]] std::vector<int> waiting_slots() const { return waiting_.read(0, waiting_count_); }

 private:
  // It goes over the orbits in that list.
  void start_sweep(Buffer<int>& list, int& count);

  Processor& processor_;
  Launcher& launcher_;
  Buffer<std::byte> saved_{processor_};
  // Lists of slots.
  Buffer<int> swept_{processor_};
  Buffer<int> going_{processor_};
  Buffer<int> waiting_{processor_};
  Buffer<int> counts_{processor_};  // of the last two, and of escapes
  Slice slice_;
  PieceSize piece_;
  int sweep_ = 0;  // orbits in this sweep
  int next_ = 0;
  int going_count_ = 0;
  int waiting_count_ = 0;
  int escaped_count_ = 0;
};

}  // namespace phasor::fractal
