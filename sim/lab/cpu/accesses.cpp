#include "sim/lab/cpu/accesses.h"

#include <algorithm>
#include <cstring>

#include "sim/lab/cpu/execution.h"
#include "sim/lab/cpu/races.h"
#include "sim/lab/cpu/reals.h"
#include "sim/lab/cpu/recorder.h"

// Loads, stores and atomics.
namespace phasor::lab::cpu {
namespace {

using Kind = Instruction::Kind;
using ptx::Space;

constexpr Bits kTopBit = Bits{1} << 63U;

bool may_reach(const Instruction& access, Space space) {
  const bool is_common = space == Space::global || space == Space::shared;
  if (access.space == Space::global && space != Space::global) return false;
  return access.kind == Kind::load || is_common || (access.kind == Kind::store && space == Space::local);
}

template <class T>
void load(const Turn& turn, const Memory& memory, const Request& request) {
  for (int part = 0; part < turn.instruction.values; ++part) {
    Bits* const result = turn.operand(part).data();
    const Memory moved{.data = memory.data + part * sizeof(T), .lane_bytes = memory.lane_bytes};
    for_lanes_quickly(request.lanes, [&](int lane) {
      T value;
      std::memcpy(&value, moved.at(lane, request.offsets[lane]), sizeof value);
      result[lane] = value;  // NOLINT(bugprone-signed-char-misuse)
    });
  }
}

// Returns the lanes that changed what was there.
template <class T>
Mask store(const Turn& turn, const Memory& memory, const Request& request) {
  Mask changed = 0;
  for (int part = 0; part < turn.instruction.values; ++part) {
    const Bits* const values = turn.input(1 + part).data();
    const Memory moved{.data = memory.data + part * sizeof(T), .lane_bytes = memory.lane_bytes};
    for_lanes(request.lanes, [&](int lane) {
      const auto value = static_cast<T>(values[lane]);
      char* place = moved.at(lane, request.offsets[lane]);
      changed |= std::memcmp(place, &value, sizeof value) != 0 ? 1U << lane : 0;
      std::memcpy(place, &value, sizeof value);
    });
  }
  return changed;
}

template <class T>
void update(const Turn& turn, const Memory& memory, const Request& request) {
  const Instruction& instruction = turn.instruction;
  const auto operation = static_cast<Atomic>(instruction.modifiers.variant);
  for_lanes(request.lanes, [&](int lane) {
    const auto updated = [&](T old) {
      return static_cast<T>(combined(operation, instruction.modifiers, old, turn.input(1)[lane],
                                     operation == Atomic::compare ? turn.input(2)[lane] : 0));
    };
    char* place = memory.at(lane, request.offsets[lane]);
    T old;
    std::memcpy(&old, place, sizeof old);
    if (memory.space == Space::global) {
      const std::atomic_ref common(*reinterpret_cast<T*>(place));
      while (!common.compare_exchange_weak(old, updated(old))) continue;
    } else {
      const T value = updated(old);
      std::memcpy(place, &value, sizeof value);
    }
    if (instruction.results > 0) turn.operand(0)[lane] = old;
  });
}

template <class T>
Mask move_as(const Turn& turn, const Memory& memory, const Request& request) {
  if (turn.instruction.kind == Kind::store) return store<T>(turn, memory, request);
  if (turn.instruction.kind == Kind::atomic) {
    update<T>(turn, memory, request);
  } else if (turn.instruction.modifiers.type.kind == 's') {
    load<std::make_signed_t<T>>(turn, memory, request);
  } else {
    load<T>(turn, memory, request);
  }
  return 0;
}

Mask move_bytes(const Turn& turn, const Memory& memory, const Request& request) {
  const int bytes = turn.instruction.modifiers.type.bytes;
  if (bytes == 4) return move_as<std::uint32_t>(turn, memory, request);
  if (bytes == 8) return move_as<std::uint64_t>(turn, memory, request);
  return bytes == 2 ? move_as<std::uint16_t>(turn, memory, request) : move_as<std::uint8_t>(turn, memory, request);
}

void count_request(const Turn& turn, const Memory& memory, Request& request) {
  const bool is_shared = memory.space == Space::shared;
  if (turn.instruction.kind == Kind::atomic) {
    turn.tally().atomics += is_shared ? 0 : std::popcount(request.lanes);
    return;
  }
  const auto start = static_cast<std::int64_t>(memory.place);
  if (start != 0) for_lanes_quickly(request.lanes, [&](int lane) { request.offsets[lane] += start; });
  const Cost cost = turn.block.notes.patterns[turn.instruction.access].cost_of(request, is_shared);
  Requests& requests = is_shared ? turn.tally().shared : turn.tally().global;
  ++requests.count;
  requests.actual += cost.actual;
  requests.least += cost.least;
  if (!requests.would_be_worst(cost)) return;
  const Target& target = turn.block.device.code.regions[memory.region].target;
  requests.worst = {request,
                    cost,
                    target.name,
                    target.is_array() ? target.element_bytes : turn.instruction.modifiers.type.bytes,
                    start + static_cast<std::int64_t>(target.bytes_before),
                    turn.instruction.kind == Kind::store,
                    turn.block.number,
                    turn.warp.number};
}

void serve(const Turn& turn, const Memory& memory, Request& request) {
  Recorder* recorder = turn.block.recorder;
  if (recorder) recorder->note_access(turn, memory, request);
  const Mask changed = move_bytes(turn, memory, request);
  if (recorder) recorder->note_results();
  if (memory.shadow) watch_for_races(turn, memory, request, changed);
  if ((request.lanes & turn.warp.undefined.lanes) != 0 && turn.instruction.kind != Kind::load &&
      memory.space != Space::local)
    report_undefined(turn.block, turn.warp);
  if (Notes& notes = turn.block.notes; memory.space == Space::global) {
    const std::int64_t first = request.offsets[std::countr_zero(request.lanes)];
    notes.has_advanced |= notes.reaches[turn.instruction.access].extend(turn.block.number, first);
  }
  if (memory.space == Space::global || memory.space == Space::shared) count_request(turn, memory, request);
}

void stop_access(const Turn& turn, const Memory& memory, int lane, Bits address) {
  const Kind kind = turn.instruction.kind;
  CheckSite site{kind == Kind::load ? CheckSite::Kind::read
                                    : (kind == Kind::store ? CheckSite::Kind::write : CheckSite::Kind::atomic),
                 turn.instruction.line, static_cast<std::size_t>(turn.instruction.access_bytes())};
  const bool has_target =
      memory.space != Space::generic && memory.region != kHeapRegion && may_reach(turn.instruction, memory.space);
  if (has_target) site.target = turn.block.device.code.regions[memory.region].target;
  turn.block.stop(turn.warp, lane, site, has_target ? address - start_near(address) : address);
}

Bits real_sum(const Modifiers& how, Bits a, Bits b) {
  const auto sum = [&](unsigned shift) {
    return write_real(how, exact_sum(read_real(how, how.type, a >> shift), read_real(how, how.type, b >> shift)));
  };
  return how.type.is_pair ? sum(0) | sum(16) << 16U : sum(0);
}

}  // namespace

Bits combined(Atomic operation, const Modifiers& how, Bits old, Bits value, Bits replacement) {
  old = how.type.extended(old);
  value = how.type.extended(value);
  const bool is_less =
      how.type.kind == 's' ? static_cast<std::int64_t>(value) < static_cast<std::int64_t>(old) : value < old;
  switch (operation) {
    case Atomic::add:
      return how.type.is_real() ? real_sum(how, old, value) : old + value;
    case Atomic::minimum:
      return is_less ? value : old;
    case Atomic::maximum:
      return is_less ? old : value;
    case Atomic::increment:
      return old >= value ? 0 : old + 1;
    case Atomic::decrement:
      return old == 0 || old > value ? value : old - 1;
    case Atomic::both:
      return old & value;
    case Atomic::either:
      return old | value;
    case Atomic::differ:
      return old ^ value;
    case Atomic::exchange:
      return value;
    case Atomic::compare:
      break;
  }
  return old == value ? replacement : old;
}

Memory memory_at(Block& block, Warp& warp, Bits start) {
  Device& device = block.device;
  const int number = region_at(start);
  const Bits depth = start >> kDepthShift;
  if (number >= std::ssize(device.code.regions)) return {};
  const Region& region = device.code.regions[number];
  Memory memory{.region = number, .space = region.target.space, .bytes = region.target.bytes};
  if (memory.space == Space::local) {
    if (depth >= warp.frames.size() || region.place + memory.bytes > warp.frames[depth].lane_bytes) return {};
    memory.data = warp.frames[depth].memory.data() + region.place;
    memory.lane_bytes = warp.frames[depth].lane_bytes;
    return memory;
  }
  if (depth != 0) return {};
  const bool is_shared = memory.space == Space::shared;
  memory.data = is_shared ? block.shared.data() + region.place : device.memory_of(number);
  memory.shadow = is_shared ? &block.shared_shadow : device.shadow_of(number);
  memory.place = region.place;
  return memory;
}

const char* bytes_at(const Turn& turn, int lane, Bits address, std::size_t count) {
  const Memory memory = memory_at(turn.block, turn.warp, start_near(address));
  const Bits offset = address - start_near(address);
  return offset < memory.bytes && count <= memory.bytes - offset ? memory.at(lane, static_cast<std::int64_t>(offset))
                                                                 : nullptr;
}

// Nearly always the lanes are in one region, and are served together.
void access_memory(const Turn& turn) {
  const Instruction& access = turn.instruction;
  const Bits* const bases = turn.input(0).data();
  const bool is_narrow = access.space == Space::shared;
  const auto bytes = static_cast<Bits>(access.access_bytes());
  Request request{.bytes = access.access_bytes()};
  for (Mask left = turn.lanes; left != 0;) {
    const int first = std::countr_zero(left);
    const Bits address = is_narrow ? widened(bases[first] + access.offset) : bases[first] + access.offset;
    const Bits start = start_near(address);
    const Memory memory = memory_at(turn.block, turn.warp, start);
    const Bits end = may_reach(access, memory.space) ? memory.bytes & ~(bytes - 1) : 0;
    const Bits origin = (is_narrow ? narrowed(start) : start) - access.offset;
    const Bits width = is_narrow ? UINT32_MAX : UINT64_MAX;
    // Some bit of this is set if any lane is outside, or misaligned.
    Bits wrong = 0;
    for_lanes_quickly(left, [&](int lane) {
      const Bits offset = (bases[lane] - origin) & width;
      request.offsets[lane] = static_cast<std::int64_t>(offset);
      wrong |= ((offset | (end - 1 - offset)) & kTopBit) | (offset & (bytes - 1));
    });
    Mask within = left;
    for_lanes(wrong == 0 ? 0 : left, [&](int lane) {
      const auto offset = static_cast<Bits>(request.offsets[lane]);
      if (offset >= end || offset % bytes != 0) within ^= 1U << lane;
    });
    if (memory.region == kHeapRegion) {
      for_lanes(within, [&](int lane) {
        if (!turn.block.device.heap.holds(request.offsets[lane], bytes)) within ^= 1U << lane;
      });
    }
    request.lanes = within;
    if (within != 0) serve(turn, memory, request);
    if (!has_lane(within, first)) stop_access(turn, memory, first, address);
    left &= ~(within | 1U << first);
  }
}

}  // namespace phasor::lab::cpu
