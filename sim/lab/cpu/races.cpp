#include "sim/lab/cpu/races.h"

#include <fmt/format.h>

#include <utility>

namespace phasor::lab::cpu {
namespace {

using Kind = Instruction::Kind;
using Manner = Instruction::Manner;

constexpr std::size_t kMostListedReads = 4096;

int line_of(const Block& block, Stamp stamp) {
  return stamp.tally < Stamp::kTallies - 1 ? block.device.code.lines[stamp.tally] : 0;
}

Whereabouts whereabouts_of(const Block& block, Stamp stamp) {
  return block.whereabouts(line_of(block, stamp), static_cast<std::int64_t>(stamp.thread));
}

// The PTX has only the bytes of a variable, so its elements are taken to be as large as what the access moves.
std::string element_text(const Block& block, int region, std::int64_t offset, int bytes) {
  const Target& target = block.device.code.regions[region].target;
  if (target.is_array()) {
    const auto from_pointer = offset - static_cast<std::int64_t>(target.bytes_before);
    return fmt::format("{}[{}]", target.name, from_pointer / static_cast<std::int64_t>(target.element_bytes));
  }
  return std::cmp_equal(target.bytes, bytes) ? target.name
                                             : fmt::format("element {} of {}", offset / bytes, target.name);
}

const char* verb_for(Stamp stamp) {
  if (stamp.use == Stamp::atomic) return "made an atomic on";
  return stamp.use == Stamp::read ? "read" : "wrote";
}

const char* advice_for(const Whereabouts& one, const Whereabouts& other, const LaunchShape& layout, bool is_update) {
  if (one.block != other.block) return "Blocks cannot wait for each other: use an atomic, or a second array.";
  if (is_update && one.line == other.line)
    return "If they all add to it, use an atomic such as atomicAdd. If not, let all read, then wait, and then write.";
  if (is_update)
    return "Let all read, then wait at __syncthreads(), and then write; or if they all add to it, use an atomic.";
  if (layout.block.number_of(one.thread) / kWarp != layout.block.number_of(other.thread) / kWarp)
    return "A __syncthreads() between the two makes one wait for the other.";
  return "Even a warp's threads need not keep in step: put __syncthreads() between the two, or __syncwarp() if no "
         "other warp takes part.";
}

// For one request of one warp.
class RaceWatch {
 public:
  RaceWatch(const Turn& turn, const Memory& memory, unsigned time)
      : turn_(turn),
        block_(turn.block),
        memory_(memory),
        shadow_(*memory.shadow),
        is_shared_(memory.space == ptx::Space::shared),
        first_(static_cast<unsigned>(block_.first_thread)),
        threads_(static_cast<unsigned>(block_.device.launch.layout.block.count())),
        barrier_time_(block_.barrier_time) {
    now_.time = time;
    now_.tally = std::min<unsigned>(turn.instruction.tally, Stamp::kTallies - 1);
  }

  template <void (RaceWatch::*kWatch)(std::size_t)>
  void watch(const Request& request, Stamp::Use use, Mask changed) {
    now_.use = use;
    const bool reads = use == Stamp::read;
    if (std::atomic<bool>& has = reads ? shadow_.has_others : shadow_.has_writes; !has) has = true;
    has_writes_ = shadow_.has_writes;
    has_others_ = shadow_.has_others;
    const bool may_be_unwritten = is_shared_ && (reads || use == Stamp::atomic) && !is_all_written();
    const int shift = shadow_.shift();
    const std::size_t cells = std::max(1, request.bytes >> shift);
    for_lanes(request.lanes, [&](int lane) {
      lane_ = lane;
      offset_ = request.offsets[lane];
      changes_ = has_lane(changed, lane);
      now_.thread = first_ + kWarp * turn_.warp.number + lane;
      const std::size_t cell = (memory_.place + offset_) >> shift;
      if (may_be_unwritten) require_written(cell);
      for (std::size_t i = 0; i < cells; ++i) (this->*kWatch)(cell + i);
    });
  }

  [[nodiscard]] bool is_all_written() const {
    return block_.shared_variables[memory_.region].written_cells << shadow_.shift() >= memory_.bytes;
  }

  // For a read whose only check is that something has been written.
  void pass(std::size_t /*cell*/) {}

  void read(std::size_t cell) {
    if (has_writes_) require_before(Shadow::load(shadow_.last_write(cell)));
    const std::span<Bits, 2> others = shadow_.others(cell);
    const Stamp first = Shadow::load(others[0]);
    const Stamp second = Shadow::load(others[1]);
    if (first.use == Stamp::atomic) require_before(first);
    if (second.use == Stamp::atomic) require_before(second);
    keep(others, first, second, now_);
  }

  // A read that is meant to meet atomics and volatile writes.
  void peek(std::size_t cell) {
    if (const Stamp last = Shadow::load(shadow_.last_write(cell)); last.use == Stamp::write) require_before(last);
  }

  // Threads may write one value together, as when they raise a flag.
  void write(std::size_t cell) {
    const Stamp last = Shadow::load(shadow_.last_write(cell));
    const bool is_plain = now_.use == Stamp::write;
    if (last.use == Stamp::atomic ? is_plain : changes_) require_before(last);
    for (std::size_t i = 0; has_others_ && i < 2; ++i) {
      const Stamp other = Shadow::load(shadow_.others(cell)[i]);
      if (other.use == Stamp::read || is_plain) require_before(other);
    }
    if (is_shared_ && !block_.early_reads.empty()) settle_early_read(cell);
    replace(cell, last, now_);
  }

  void update(std::size_t cell) {
    const Stamp last = Shadow::load(shadow_.last_write(cell));
    if (last.use == Stamp::write) require_before(last);
    // A store that others may yet race with stays in its place, so that its own thread's atomic does not hide it.
    const bool keeps_store = last.use == Stamp::write && !is_before_all(last);
    const bool follows_another = last.use == Stamp::atomic && !is_before(last);
    if ((follows_another || keeps_store) && !has_others_) shadow_.has_others = has_others_ = true;
    if (has_others_) {
      const std::span<Bits, 2> others = shadow_.others(cell);
      const Stamp first = Shadow::load(others[0]);
      const Stamp second = Shadow::load(others[1]);
      if (first.use == Stamp::read) require_before(first);
      if (second.use == Stamp::read) require_before(second);
      if (follows_another || keeps_store) keep(others, first, second, keeps_store ? now_ : last);
    }
    replace(cell, last, keeps_store ? last : now_);
  }

 private:
  [[nodiscard]] unsigned seat_of(Stamp stamp) const { return (stamp.thread - first_) % Stamp::kThreads; }

  // In shared memory, another block's stamp is only left over.
  [[nodiscard]] bool is_before(Stamp earlier) const {
    if (earlier.use == Stamp::none || earlier.thread == now_.thread) return true;
    const unsigned seat = seat_of(earlier);
    if (seat >= threads_) return is_shared_;
    return earlier.time < barrier_time_ ||
           (std::cmp_equal(seat / kWarp, turn_.warp.number) &&
            earlier.time < turn_.warp.clock.last_met(lane_, static_cast<int>(seat % kWarp)));
  }

  // No barrier holds back another block.
  [[nodiscard]] bool is_before_all(Stamp earlier) const {
    if (is_shared_) return seat_of(earlier) >= threads_ || earlier.time < barrier_time_;
    return earlier.time < barrier_time_ && block_.device.launch.layout.grid.count() == 1;
  }

  void require_before(Stamp earlier) {
    if (!is_before(earlier) && !has_lane(turn_.warp.acquired, lane_)) report(earlier);
  }

  // Of three, the two that are furthest apart are the least likely to be before a later write.
  void keep(std::span<Bits, 2> others, Stamp first, Stamp second, Stamp added) const {
    if (is_before(first)) return Shadow::store(others[0], added);
    const auto distance = [&](Stamp other) {
      return std::abs(static_cast<int>(other.thread) - static_cast<int>(first.thread));
    };
    if (is_before(second) || distance(added) > distance(second)) Shadow::store(others[1], added);
  }

  void replace(std::size_t cell, Stamp last, Stamp next) const {
    if (is_shared_ && (last.use == Stamp::none || seat_of(last) >= threads_))
      ++block_.shared_variables[memory_.region].written_cells;
    next.several = last.use != Stamp::none && (last.several != 0 || last.thread != now_.thread) ? 1 : 0;
    Shadow::store(shadow_.last_write(cell), next);
  }

  // The toolkit's own code reads what it will then throw away.
  void require_written(std::size_t cell) {
    const Stamp last = Shadow::load(shadow_.last_write(cell));
    if ((last.use != Stamp::none && seat_of(last) < threads_) || turn_.instruction.in_library) return;
    const bool replaces =
        now_.use == Stamp::atomic && turn_.instruction.modifiers.variant == static_cast<unsigned>(Atomic::exchange);
    if (!replaces && block_.notes.wants(Fault::Kind::uninitialised, turn_.instruction.line))
      block_.early_reads.try_emplace(
          cell, Block::EarlyRead{now_, memory_.region, offset_, turn_.instruction.modifiers.type.bytes});
  }

  void settle_early_read(std::size_t cell) {
    const auto found = block_.early_reads.find(cell);
    if (found == block_.early_reads.end() || found->second.is_certain) return;
    found->second.is_certain = is_before(found->second.stamp);
    if (!found->second.is_certain) block_.early_reads.erase(found);
  }

  // The read is named first, since that is where a wrong value is seen.
  [[gnu::noinline]] void report(Stamp earlier) {
    Stamp one = now_;
    Stamp two = earlier;
    if (two.use == Stamp::read || (two.use == Stamp::atomic && one.use != Stamp::read)) std::swap(one, two);
    if (block_.has_stopped_threads ||
        !block_.notes.wants(Fault::Kind::race, line_of(block_, one), line_of(block_, two)))
      return;
    const LaunchShape& layout = block_.device.launch.layout;
    const Whereabouts where = whereabouts_of(block_, one);
    const Whereabouts other = whereabouts_of(block_, two);
    const auto name = [&](const Whereabouts& each) {
      return fmt::format("thread {} of block {}", layout.block.text_of(each.thread), layout.grid.text_of(each.block));
    };
    const bool is_update =
        one.use == Stamp::read && two.use != Stamp::atomic && where.line <= other.line && has_read(two);
    block_.notes.faults.push_back(
        {Fault::Kind::race,
         fmt::format("A race: {} {} {} at line {}, and {} {} it at line {}. Either may come first. {}", name(where),
                     verb_for(one),
                     element_text(block_, memory_.region, offset_, turn_.instruction.modifiers.type.bytes), where.line,
                     name(other), verb_for(two), other.line, advice_for(where, other, layout, is_update)),
         where, other});
  }

  [[nodiscard]] bool has_read(Stamp writer) const {
    return std::ranges::any_of(shadow_.others((memory_.place + offset_) >> shadow_.shift()), [&](Bits& place) {
      return Shadow::load(place).use == Stamp::read && Shadow::load(place).thread == writer.thread;
    });
  }

  const Turn& turn_;
  Block& block_;
  const Memory& memory_;
  Shadow& shadow_;
  bool is_shared_;
  unsigned first_;
  unsigned threads_;
  unsigned barrier_time_;
  bool has_writes_ = false;
  bool has_others_ = false;

  Stamp now_;  // these are of the lane in hand
  int lane_ = 0;
  std::int64_t offset_ = 0;
  bool changes_ = false;
};

// Stamps the listed reads of one variable, now that it is to be written.
void stamp_listed_reads(Block& block, const Memory& memory) {
  block.shared_variables[memory.region].is_changing = true;
  for (const Block::ListedRead& read : block.listed_reads) {
    if (read.region != memory.region) continue;
    const Turn turn{block, block.warps[read.warp], *read.instruction, 0, read.request.lanes};
    RaceWatch(turn, memory, read.time).watch<&RaceWatch::read>(read.request, Stamp::read, 0);
  }
  std::erase_if(block.listed_reads, [&](const Block::ListedRead& read) { return read.region == memory.region; });
}

}  // namespace

void watch_for_races(const Turn& turn, const Memory& memory, const Request& request, Mask changed) {
  const Instruction& access = turn.instruction;
  if (turn.warp.clock.now() >= Stamp::kTimes) {
    turn.block.device.saw_all_races = false;
    return;
  }
  RaceWatch races(turn, memory, turn.warp.clock.now());
  if (Block& block = turn.block;
      memory.space == ptx::Space::shared && !block.shared_variables[memory.region].is_changing) {
    if (access.kind == Kind::load && access.manner == Manner::plain && block.listed_reads.size() < kMostListedReads) {
      block.listed_reads.push_back({request, memory.region, turn.warp.number, &access, turn.warp.clock.now()});
      if (!races.is_all_written()) races.watch<&RaceWatch::pass>(request, Stamp::read, 0);
      return;
    }
    stamp_listed_reads(block, memory);
  }
  if (access.manner == Manner::polls) turn.warp.acquired |= request.lanes;
  if (access.kind == Kind::atomic) {
    races.watch<&RaceWatch::update>(request, Stamp::atomic, changed);
  } else if (access.kind == Kind::store) {
    races.watch<&RaceWatch::write>(request, access.manner == Manner::plain ? Stamp::write : Stamp::volatile_write,
                                   changed);
  } else if (access.manner == Manner::peeks || access.manner == Manner::polls) {
    races.watch<&RaceWatch::peek>(request, Stamp::read, changed);
  } else {
    races.watch<&RaceWatch::read>(request, Stamp::read, changed);
  }
  if (access.kind == Kind::atomic && turn.block.device.code.hands_over) turn.warp.acquired |= request.lanes;
}

void report_uninitialised(Block& block, const Block::EarlyRead& read) {
  const Whereabouts where = whereabouts_of(block, read.stamp);
  if (!block.notes.wants(Fault::Kind::uninitialised, where.line)) return;
  block.notes.faults.push_back(
      {Fault::Kind::uninitialised,
       fmt::format("The kernel read {} before any thread had written it. That was {}. Shared memory starts with "
                   "whatever was left in it, so set it first.",
                   element_text(block, read.region, read.offset, read.bytes), where.text(block.device.launch.layout)),
       where});
}

}  // namespace phasor::lab::cpu
