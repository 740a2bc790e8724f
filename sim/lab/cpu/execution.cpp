#include "sim/lab/cpu/execution.h"

#include "sim/lab/cpu/calls.h"
#include "sim/lab/cpu/recorder.h"

namespace phasor::lab::cpu {
namespace {

using Kind = Instruction::Kind;
using State = Group::State;

constexpr int kPollsInTurn = 16;

void count_branch(const Turn& turn, Mask all, Mask taken) {
  Branches& branches = turn.tally().branches;
  ++branches.count;
  if (taken == 0 || taken == all) return;
  if (branches.divergent++ == 0) branches.first = {all, taken, turn.block.number, turn.warp.number};
}

void jump_by_table(const Turn& turn) {
  const std::vector<int>& table = turn.block.device.code.tables[turn.instruction.target];
  const auto case_of = [&](int lane) { return static_cast<std::uint32_t>(turn.input(0)[lane]); };
  Mask like_first = 0;
  for_lanes(turn.lanes, [&](int lane) {
    if (case_of(lane) >= table.size()) return turn.stop(lane, CheckSite::Kind::jump);
    turn.warp.add({table[case_of(lane)], turn.depth, 1U << lane});
    like_first |= case_of(lane) == case_of(std::countr_zero(turn.lanes)) ? 1U << lane : 0;
  });
  count_branch(turn, turn.lanes, like_first);
}

// Hands the lanes back to the warp, wherever this instruction sends them.
void send_on(const Turn& turn, int place) {
  Warp& warp = turn.warp;
  const Instruction& instruction = turn.instruction;
  const Kind kind = instruction.kind == Kind::leave && turn.depth == 0 ? Kind::exit : instruction.kind;
  switch (kind) {
    case Kind::table:
      return jump_by_table(turn);
    case Kind::call:
      return call_routine(turn, place);
    case Kind::leave:
      return leave_routine(turn);
    case Kind::exit:
      warp.alive &= ~turn.lanes;
      return;
    case Kind::trap:
      return for_lanes(turn.lanes, [&](int lane) { turn.stop(lane, CheckSite::Kind::trap); });
    case Kind::barrier:
      return warp.add({place, turn.depth, turn.lanes, State::at_barrier});
    case Kind::collective:
      warp.add({place, turn.depth, turn.lanes, State::at_collective});
      finish_collectives(turn.block, warp, false);
      return;
    default:
      const bool yields = instruction.manner == Instruction::Manner::polls && ++warp.polls % kPollsInTurn == 0;
      warp.add({instruction.target, turn.depth, turn.lanes, yields ? State::yielded : State::ready});
  }
}

void work_beyond_registers(const Turn& turn) {
  switch (turn.instruction.kind) {
    case Kind::special:
      return read_special(turn);
    case Kind::texture:
      return read_texture(turn);
    case Kind::library:
      return call_library(turn);
    case Kind::fence:
      return std::atomic_thread_fence(std::memory_order_seq_cst);
    default:
      access_memory(turn);
  }
}

// Returns false if the group has been handed back to the warp.
bool steer(const Turn& turn, Group& group, bool may_repeat) {
  const Instruction& instruction = turn.instruction;
  const Mask others = group.lanes & ~turn.lanes;
  if (instruction.kind == Kind::branch && instruction.guard != Instruction::kNone) {
    count_branch(turn, group.lanes, turn.lanes);
    const Mask leaving = (instruction.returns_if_taken ? turn.lanes : 0) | (instruction.returns_otherwise ? others : 0);
    if (leaving != 0)
      turn.warp.returned |=
          leaving & ~(lanes_where(turn.input(0), leaving) ^ (instruction.negated ? others : turn.lanes));
  }
  if (turn.lanes == 0) return true;
  const bool just_jumps = instruction.kind == Kind::branch || (instruction.kind == Kind::repeat && may_repeat &&
                                                               instruction.manner != Instruction::Manner::polls);
  if (just_jumps && others == 0) {
    group.place = instruction.target;
    return true;
  }
  turn.warp.add({group.place, group.depth, others});
  send_on(turn, group.place - 1);
  return false;
}

// Returns how many instructions it ran.
std::int64_t run_group(Block& block, Warp& warp, Group group, std::int64_t budget) {
  const Instruction* const instructions = block.device.code.instructions.data();
  LineTraffic* const tallies = block.notes.tallies.data();
  Lanes* const registers = warp.frames[group.depth].registers.data();
  const int meeting = warp.next_meeting(group);
  const int width = std::popcount(group.lanes);
  std::int64_t count = 0;
  while (group.place < meeting) {
    const Instruction& instruction = instructions[group.place++];
    ++count;
    ++tallies[instruction.tally].instructions;
    tallies[instruction.tally].lanes += width;
    if (block.recorder) block.recorder->note_instruction(warp, instruction, group.lanes);
    Mask lanes = group.lanes;
    if (instruction.guard != Instruction::kNone)
      lanes = lanes_where(registers[instruction.guard], lanes) ^ (instruction.negated ? lanes : 0);
    if (instruction.kind == Kind::compute) {
      instruction.compute(instruction, registers, lanes);
      continue;
    }
    const Turn turn{block, warp, instruction, group.depth, lanes};
    if (instruction.kind >= Kind::branch) {
      if (!steer(turn, group, count < budget)) return count;
    } else if (lanes != 0) {
      work_beyond_registers(turn);
      if ((group.lanes & ~warp.alive) != 0) break;
    }
  }
  group.lanes &= warp.alive;
  warp.add(group);
  return count;
}

}  // namespace

void run_warp(Block& block, Warp& warp, std::int64_t& budget) {
  while (budget > 0 && warp.alive != 0) {
    if (const std::optional<Group> group = warp.take_next()) {
      budget -= run_group(block, warp, *group, budget);
    } else if (!finish_collectives(block, warp, warp.lanes_that_are(State::yielded) == 0)) {
      return;
    }
  }
}

}  // namespace phasor::lab::cpu
