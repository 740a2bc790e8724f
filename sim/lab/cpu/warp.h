#pragma once

#include <optional>
#include <vector>

#include "sim/lab/cpu/instruction.h"

namespace phasor::lab::cpu {

// Those of a warp's lanes that are at one instruction.
struct Group {
  // One that has yielded is in a loop that polls, and lets the others have a turn.
  enum class State { ready, yielded, at_barrier, at_collective };

  int place = 0;
  int depth = 0;  // of calls
  Mask lanes = 0;
  State state = State::ready;
};

// For one depth of calls. Each lane has its own column, so lanes may be in different routines.
struct Frame {
  std::vector<Lanes> registers{};
  std::vector<char> memory{};  // each lane's in turn
  std::size_t lane_bytes = 0;
  std::array<int, kWarp> routines{};
  std::array<int, kWarp> calls{};  // the instructions that they came from

  char* memory_of(int lane) { return memory.data() + lane * lane_bytes; }
};

// It ticks whenever threads meet, at a barrier or within the warp.
class WarpClock {
 public:
  [[nodiscard]] unsigned now() const { return now_; }
  // All that the other lane did before this time, this lane is sure to see.
  [[nodiscard]] unsigned last_met(int lane, int other) const {
    return pairs_.empty() ? all_met_ : std::max(all_met_, pairs_[lane][other]);
  }
  void restart(unsigned time);
  void meet(Mask lanes, bool are_all);

 private:
  unsigned now_ = 0;
  unsigned all_met_ = 0;
  std::vector<std::array<unsigned, kWarp>> pairs_;  // if only some lanes have met since
};

// Lanes that a shuffle has given the value of a thread that had ended. Often the kernel throws such values away.
struct UndefinedValues {
  Mask lanes = 0;
  int line = 0;
  int absent = 0;  // that thread's lane
  Mask mask = 0;   // the shuffle's
};

struct Warp {
  int number = 0;
  Mask present = 0;  // a block's last warp may have fewer lanes
  Mask alive = 0;
  Mask returned = 0;  // by the source's `return`
  Mask acquired = 0;  // these have read a lock or a flag, so it may be their turn
  std::vector<Group> groups{};
  std::vector<Frame> frames{};
  WarpClock clock{};
  UndefinedValues undefined{};
  Bits ticks = 0;  // for clock()
  int polls = 0;

  // It joins any that is at the same place in the same state.
  void add(Group group);
  // The deepest of those that are ready, and of those the furthest behind.
  std::optional<Group> take_next();
  // Where this one, going on, would catch up with another.
  [[nodiscard]] int next_meeting(const Group& group) const;
  [[nodiscard]] Mask lanes_that_are(Group::State state) const;
  // Makes those in this state ready, that many instructions on.
  void wake(Group::State state, int further);
};

}  // namespace phasor::lab::cpu
