#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "sim/lab/geometry.h"
#include "sim/lab/ptx/space.h"
#include "sim/lab/rounding.h"

// The lab's own machine, which runs PTX on the CPU a warp at a time.
namespace phasor::lab::cpu {

using Bits = std::uint64_t;
// One register of a warp. A narrow value lies in the low bits, and what is above them means nothing.
using Lanes = std::array<Bits, kWarp>;

inline constexpr Mask kAllLanes = ~Mask{0};

template <class Work>
void for_lanes(Mask lanes, const Work& work) {
  for (; lanes != 0; lanes &= lanes - 1) work(std::countr_zero(lanes));
}

// The same for a short formula, which the compiler can then do for several lanes at once.
template <class Work>
void for_lanes_quickly(Mask lanes, const Work& work) {
  if (lanes != kAllLanes) return for_lanes(lanes, work);
  for (int lane = 0; lane < kWarp; ++lane) work(lane);
}

inline bool has_lane(Mask lanes, int lane) { return (lanes >> lane & 1U) != 0; }

// Those of these lanes in which a predicate is true.
inline Mask lanes_where(const Lanes& predicate, Mask lanes) {
  Mask found = 0;
  if (lanes == kAllLanes) {
    for (int lane = kWarp; lane-- > 0;) found = 2 * found + (predicate[lane] & 1U);
  } else {
    for_lanes(lanes, [&](int lane) { found |= (predicate[lane] & 1U) << lane; });
  }
  return found;
}

struct Type {
  char kind = 'b';  // b, u, s or f, as PTX has them; B for bfloat16, and p for a predicate
  int bytes = 4;
  bool is_pair = false;  // two reals of 16 bits

  [[nodiscard]] bool is_real() const { return kind == 'f' || kind == 'B'; }
  [[nodiscard]] RealFormat format() const {
    if (bytes == 2 || is_pair) return kind == 'B' ? RealFormat::bfloat16 : RealFormat::half;
    return bytes == 4 ? RealFormat::single : RealFormat::full;
  }
  // With its sign, or else with zeros.
  [[nodiscard]] Bits extended(Bits value) const {
    const int spare = 64 - 8 * bytes;
    return kind == 's' ? static_cast<Bits>(static_cast<std::int64_t>(value << spare) >> spare)
                       : value << spare >> spare;
  }
};

// What an instruction's name says beyond its operation.
struct Modifiers {
  Type type{};
  Type from{};  // of a conversion's source
  Rounding rounding = Rounding::nearest;
  bool to_whole = false;
  bool flushes = false;  // tiny numbers to zero
  bool saturates = false;
  bool rectifies = false;  // negative numbers to zero
  unsigned variant = 0;    // whatever else its operation has to choose
};

struct Instruction;
using Compute = void (*)(const Instruction& instruction, Lanes* registers, Mask lanes);

struct Instruction {
  // Those from `branch` on can part a warp's lanes, or make them wait.
  enum class Kind {
    compute,
    special,
    load,
    store,
    atomic,
    texture,
    fence,
    library,
    branch,
    repeat,
    table,
    call,
    leave,
    exit,
    trap,
    barrier,
    collective
  };
  // What the search for races makes of an access.
  enum class Manner { plain, is_volatile, polls, peeks };
  static constexpr int kNone = -1;

  Kind kind = Kind::compute;
  int guard = kNone;  // the predicate's register
  bool negated = false;
  Compute compute = nullptr;
  std::array<int, 10> registers{};  // the results come first; in an access, the address comes next
  int results = 0;
  int operands = 0;  // with the results
  Modifiers modifiers{};
  int line = 0;
  int tally = 0;            // where its line's traffic is counted
  bool is_quiet = false;    // a step never starts with it
  bool in_library = false;  // it comes from one of the toolkit's headers

  ptx::Space space = ptx::Space::generic;
  std::int64_t offset = 0;  // from its address; or in a sum of whole numbers, the constant that it adds
  int values = 1;           // in a vector
  Manner manner = Manner::plain;
  int access = 0;  // its number among the accesses

  int target = 0;  // an instruction; or for a call or a table, its place among those
  // By the source's `return`, so a barrier need not wait: those lanes do whose operand is the same as the guard.
  bool returns_if_taken = false;
  bool returns_otherwise = false;

  [[nodiscard]] int access_bytes() const { return modifiers.type.bytes * values; }
};

// The variants of some kinds.
enum class Special {
  thread_x,
  thread_y,
  thread_z,
  block_x,
  block_y,
  block_z,
  block_size_x,
  block_size_y,
  block_size_z,
  grid_size_x,
  grid_size_y,
  grid_size_z,
  lane,
  warp,
  this_lane,
  lanes_below,
  lanes_up_to,
  lanes_above,
  lanes_from,
  dynamic_shared,
  active_lanes,
  clock,
  is_in_space,
  zero,
  one
};
enum class Atomic { add, minimum, maximum, increment, decrement, both, either, differ, exchange, compare };
// A reduction's variant is `reduce` plus its Atomic.
enum class Collective { wait, up, down, butterfly, index, all, any, uniform, ballot, match_any, match_all, reduce };
enum class Barrier { wait, count, all, any };
enum class Library { print, allocate, release, assertion };

}  // namespace phasor::lab::cpu
