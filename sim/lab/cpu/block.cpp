#include "sim/lab/cpu/block.h"

#include <fmt/format.h>

#include "sim/lab/cpu/calls.h"
#include "sim/lab/cpu/execution.h"
#include "sim/lab/cpu/races.h"

namespace phasor::lab::cpu {
namespace {

using State = Group::State;

// A warp that never waits still gives way after this many budgets, in case it is waiting in some way that we miss.
constexpr int kMostLongTurns = 64;

}  // namespace

Block::Block(Device& its_device, Notes& its_notes, Recorder* its_recorder)
    : device(its_device),
      notes(its_notes),
      recorder(its_recorder),
      shared(device.shared_bytes()),
      shared_shadow(shared.size(), device.code.shared_grain) {
  for (int region = 0; region < kSharedRegions; ++region) {
    if (device.code.regions[region].target.space == ptx::Space::shared) shared_variables.resize(region + 1);
  }
  const Triple size = device.launch.layout.block;
  for (std::int64_t thread = 0; thread < size.count(); ++thread) {
    const auto [x, y, z] = size.place_of(thread);
    for (std::size_t axis = 0; const std::int64_t along : {x, y, z}) thread_places.at(axis++).push_back(along);
    if (thread % kWarp == 0) warps.push_back({.number = static_cast<int>(warps.size())});
    warps.back().present |= 1U << thread % kWarp;
  }
  for (Warp& warp : warps) enter_routine(device.code, warp, 0, 0, warp.present);
}

void Block::start(std::int64_t new_number) {
  number = new_number;
  place = device.launch.layout.grid.place_of(number);
  first_thread = number * device.launch.layout.block.count();
  std::ranges::fill(shared, 0);
  barrier_time = turn_ = 0;
  has_stopped_threads = false;
  listed_reads.clear();
  std::ranges::fill(shared_variables, SharedVariable{});
  for (Warp& warp : warps) {
    warp.alive = warp.present;
    warp.returned = warp.acquired = 0;
    warp.ticks = warp.polls = 0;
    warp.undefined = {};
    warp.groups = {{.lanes = warp.present}};
    warp.clock.restart(0);
    std::ranges::fill(warp.frames[0].memory, 0);
  }
}

Block::Progress Block::run(std::int64_t& budget) {
  while (true) {
    for (; turn_ < warps.size(); ++turn_) {
      run_warp(*this, warps[turn_], budget);
      if (budget <= 0 && ++long_turns_ < kMostLongTurns) return Progress::running;
      long_turns_ = 0;
    }
    turn_ = 0;
    bool is_waiting = false;
    bool is_alive = false;
    for (Warp& warp : warps) {
      warp.wake(State::yielded, 0);
      is_waiting = is_waiting || warp.lanes_that_are(State::at_barrier) != warp.alive;
      is_alive = is_alive || warp.alive != 0;
    }
    if (is_waiting) return Progress::waiting;
    report_early_reads();
    // What went wrong after this barrier would only be an effect.
    for (Warp& warp : warps) warp.alive = has_stopped_threads ? 0 : warp.alive;
    if (!is_alive || has_stopped_threads) return Progress::finished;
    pass_barrier();
  }
}

void Block::pass_barrier() {
  check_barrier();
  reduce_at_barrier();
  listed_reads.clear();
  for (SharedVariable& variable : shared_variables) variable.is_changing = false;
  bool any_acquired = false;
  for (const Warp& warp : warps) {
    barrier_time = std::max(barrier_time, warp.clock.now() + 1);
    any_acquired = any_acquired || warp.acquired != 0;
  }
  for (Warp& warp : warps) {
    warp.wake(State::at_barrier, 1);
    warp.clock.restart(barrier_time);
    warp.acquired = any_acquired ? kAllLanes : 0;
  }
}

// The first thread that waits sets the barrier that the others should be at.
void Block::check_barrier() {
  const Warp& first_warp = *std::ranges::find_if(warps, [](const Warp& each) { return each.alive != 0; });
  const Group& first =
      *std::ranges::min_element(first_warp.groups, {}, [](const Group& each) { return std::countr_zero(each.lanes); });
  const int line = device.code.instructions[first.place].line;
  for (const Warp& warp : warps) {
    Mask absent = warp.present & ~warp.returned;
    for (const Group& group : warp.groups) absent &= group.place == first.place ? ~group.lanes : kAllLanes;
    if (absent == 0 || !notes.wants(Fault::Kind::barrier, line)) continue;
    const int lane = std::countr_zero(absent);
    std::string instead = "ended without reaching it";
    for (const Group& group : warp.groups) {
      if (has_lane(group.lanes, lane))
        instead = fmt::format("waited at another, at line {}", device.code.instructions[group.place].line);
    }
    const Whereabouts waiting = whereabouts(line, thread_of(first_warp, std::countr_zero(first.lanes)));
    const Whereabouts missing = whereabouts(line, thread_of(warp, lane));
    const LaunchShape& layout = device.launch.layout;
    notes.faults.push_back(
        {Fault::Kind::barrier,
         fmt::format("Not all threads reached the barrier at line {}. In block {}, thread {} waited there, but thread "
                     "{} {}. Move __syncthreads() out of the if or the loop, to where every thread comes.",
                     line, layout.grid.text_of(place), layout.block.text_of(waiting.thread),
                     layout.block.text_of(missing.thread), instead),
         missing});
  }
}

// For __syncthreads_count and its kin.
void Block::reduce_at_barrier() {
  const auto for_groups = [&](const auto& work) {
    for (Warp& warp : warps) {
      for (const Group& group : warp.groups) {
        const Instruction& barrier = device.code.instructions[group.place];
        if (barrier.results > 0) work(Turn{*this, warp, barrier, group.depth, group.lanes});
      }
    }
  };
  int all = 0;
  int agreeing = 0;
  for_groups([&](const Turn& turn) {
    all += std::popcount(turn.lanes);
    agreeing += std::popcount(lanes_where(turn.input(0), turn.lanes));
  });
  for_groups([&](const Turn& turn) {
    const auto kind = static_cast<Barrier>(turn.instruction.modifiers.variant);
    const bool holds = kind == Barrier::all ? agreeing == all : agreeing > 0;
    for_lanes(turn.lanes,
              [&](int lane) { turn.operand(0)[lane] = kind == Barrier::count ? agreeing : (holds ? 1 : 0); });
  });
}

void Block::report_early_reads() {
  for (const auto& [cell, read] : early_reads) {
    if (!has_stopped_threads) report_uninitialised(*this, read);
  }
  early_reads.clear();
}

Whereabouts Block::busy_thread() const {
  for (const Warp& warp : warps) {
    // One that waits is not the cause, and the one that is furthest behind is inside the loop.
    Warp copy{.groups = warp.groups};
    copy.wake(State::yielded, 0);
    const std::optional<Group> group = copy.take_next();
    if (!group) continue;
    // Some of the compiler's own instructions have no line.
    const std::span rest = std::span(device.code.instructions).subspan(group->place);
    const auto next = std::ranges::find_if(rest, [](const Instruction& each) { return each.line > 0; });
    return whereabouts(next == rest.end() ? 0 : next->line, thread_of(warp, std::countr_zero(group->lanes)));
  }
  return whereabouts(0, first_thread);
}

int Block::threads_alive() const {
  int count = 0;
  for (const Warp& warp : warps) count += std::popcount(warp.alive);
  return count;
}

void Block::stop(Warp& warp, int lane, const CheckSite& site, Bits value) {
  add_fault(notes.stopping, fault_at(site, value, thread_of(warp, lane), device.launch.layout));
  warp.alive &= ~(1U << lane);
  has_stopped_threads = true;
}

}  // namespace phasor::lab::cpu
