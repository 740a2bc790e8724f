#include <fmt/format.h>

#include "sim/lab/cpu/execution.h"

// Shuffles, votes and the other things that a warp's lanes do together. Each names its partners in a mask, and waits
// for those that are alive, even if they come by another branch.
namespace phasor::lab::cpu {
namespace {

// What the waiting lanes have brought.
struct Meeting {
  Mask lanes = 0;
  Mask undefined = 0;  // those whose values may be
  Lanes values{};      // a lane that is absent gives 0
  std::array<Mask, kWarp> partners{};
  std::array<unsigned, kWarp> variants{};

  [[nodiscard]] Mask lanes_like(int lane) const {
    Mask alike = 0;
    for_lanes(lanes & partners[lane], [&](int other) {
      alike |= partners[other] == partners[lane] && variants[other] == variants[lane] ? 1U << other : 0;
    });
    return alike;
  }
};

void shuffle(const Turn& turn, Collective kind, const Meeting& meeting, int lane) {
  const auto distance = static_cast<int>(turn.input(1)[lane] % kWarp);
  const auto limit = static_cast<int>(turn.input(2)[lane] % kWarp);
  const auto segment = static_cast<int>((turn.input(2)[lane] >> 8U) % kWarp);
  const int bound = (lane & segment) | (limit & ~segment);
  int source = (lane & segment) | (distance & ~segment);
  if (kind == Collective::up) source = lane - distance;
  if (kind == Collective::down) source = lane + distance;
  if (kind == Collective::butterfly) source = lane ^ distance;
  const bool in_range = kind == Collective::up ? source >= bound : source <= bound;
  turn.operand(0)[lane] = meeting.values[in_range ? source : lane];
  if (turn.instruction.results > 1) turn.operand(1)[lane] = in_range ? 1 : 0;
  if (!in_range) return;
  Warp& warp = turn.warp;
  const Mask ended = meeting.partners[lane] & warp.present & ~warp.alive & ~warp.returned;
  if (!has_lane(ended | meeting.undefined, source)) return;
  if (warp.undefined.lanes == 0) warp.undefined = {0, turn.instruction.line, source, meeting.partners[lane]};
  warp.undefined.lanes |= 1U << lane;
}

// The same for all these lanes.
Bits common_result(const Modifiers& how, const Meeting& meeting, Mask lanes) {
  const auto kind = static_cast<Collective>(how.variant);
  if (kind >= Collective::reduce) {
    const auto operation = static_cast<Atomic>(how.variant - static_cast<unsigned>(Collective::reduce));
    Bits total = meeting.values[std::countr_zero(lanes)];
    for_lanes(lanes & (lanes - 1), [&](int lane) { total = combined(operation, how, total, meeting.values[lane]); });
    return total;
  }
  const Mask ayes = lanes_where(meeting.values, lanes);
  if (kind == Collective::ballot) return ayes;
  const bool holds = (kind != Collective::any && ayes == lanes) || (kind == Collective::any && ayes != 0) ||
                     (kind == Collective::uniform && ayes == 0);
  return holds ? 1 : 0;
}

void match(const Turn& turn, Collective kind, const Meeting& meeting, Mask party, int lane) {
  const Type type = turn.instruction.modifiers.type;
  Mask equal = 0;
  for_lanes(party, [&](int other) {
    equal |= type.extended(meeting.values[other]) == type.extended(meeting.values[lane]) ? 1U << other : 0;
  });
  turn.operand(0)[lane] = kind == Collective::match_any || equal == party ? equal : 0;
  if (turn.instruction.results > 1) turn.operand(1)[lane] = equal == party ? 1 : 0;
}

void give_results(const Turn& turn, const Meeting& meeting, Mask party) {
  const auto kind = static_cast<Collective>(turn.instruction.modifiers.variant);
  if (kind == Collective::wait) return;
  if (kind <= Collective::index) return for_lanes(turn.lanes, [&](int lane) { shuffle(turn, kind, meeting, lane); });
  if (kind == Collective::match_any || kind == Collective::match_all)
    return for_lanes(turn.lanes, [&](int lane) { match(turn, kind, meeting, party, lane); });
  const Bits result = common_result(turn.instruction.modifiers, meeting, party);
  for_lanes(turn.lanes, [&](int lane) { turn.operand(0)[lane] = result; });
}

Turn turn_of(Block& block, Warp& warp, const Group& group) {
  return {block, warp, block.device.code.instructions[group.place], group.depth, group.lanes};
}

// A lane whose mask leaves itself out is stopped.
Meeting gather(Block& block, Warp& warp) {
  Meeting meeting{.undefined = warp.undefined.lanes};
  for (Group& group : warp.groups) {
    if (group.state != Group::State::at_collective) continue;
    const Turn turn = turn_of(block, warp, group);
    const Lanes& masks = turn.operand(turn.instruction.operands - 1);
    const Lanes& values = turn.input(0);
    for_lanes(group.lanes, [&](int lane) {
      meeting.values[lane] = values[lane];
      meeting.partners[lane] = static_cast<Mask>(masks[lane]);
      meeting.variants[lane] = turn.instruction.modifiers.variant;
      if (!has_lane(meeting.partners[lane], lane)) turn.stop(lane, CheckSite::Kind::warp_mask, meeting.partners[lane]);
    });
    group.lanes &= warp.alive;
    meeting.lanes |= group.lanes;
  }
  return meeting;
}

void finish(Block& block, Warp& warp, const Meeting& meeting, Mask party) {
  for (std::size_t i = 0; i < warp.groups.size(); ++i) {
    Group part = warp.groups[i];
    part.lanes &= party;
    if (part.state != Group::State::at_collective || part.lanes == 0) continue;
    give_results(turn_of(block, warp, part), meeting, party);
    warp.groups[i].lanes &= ~party;
    warp.add({part.place + 1, part.depth, part.lanes});
  }
  if ((warp.acquired & party) != 0) warp.acquired |= party;  // one lane may take a lock for all
  warp.clock.meet(party, party == warp.alive);
}

void report_absence(Block& block, const Warp& warp, int line, int absent, Mask mask) {
  if (block.has_stopped_threads || !block.notes.wants(Fault::Kind::barrier, line)) return;
  const Whereabouts missing = block.whereabouts(line, block.thread_of(warp, absent));
  const LaunchShape& layout = block.device.launch.layout;
  block.notes.faults.push_back(
      {Fault::Kind::barrier,
       fmt::format("A warp's _sync function waited at line {} for thread {} of block {}, which is in its mask, {:#x}, "
                   "but never came. Call it outside the if, or make the mask with __ballot_sync.",
                   line, layout.block.text_of(missing.thread), layout.grid.text_of(missing.block), mask),
       missing});
}

void report_stuck(Block& block, const Warp& warp, const Meeting& meeting, int lane) {
  const auto is_there = [&](const Group& each) { return has_lane(each.lanes, lane); };
  const int line = block.device.code.instructions[std::ranges::find_if(warp.groups, is_there)->place].line;
  const Mask mask = meeting.partners[lane];
  report_absence(block, warp, line, std::countr_zero(mask & warp.alive & ~meeting.lanes_like(lane)), mask);
}

}  // namespace

void report_undefined(Block& block, const Warp& warp) {
  report_absence(block, warp, warp.undefined.line, warp.undefined.absent, warp.undefined.mask);
}

bool finish_collectives(Block& block, Warp& warp, bool is_stuck) {
  if (warp.lanes_that_are(Group::State::at_collective) == 0) return false;
  const Meeting meeting = gather(block, warp);
  bool any = false;
  for (Mask left = meeting.lanes; left != 0;) {
    const int lane = std::countr_zero(left);
    const Mask party = meeting.lanes_like(lane);
    left &= ~party;
    if (party != (meeting.partners[lane] & warp.alive)) continue;
    finish(block, warp, meeting, party);
    any = true;
  }
  if (!any && is_stuck && meeting.lanes != 0) {
    const int lane = std::countr_zero(meeting.lanes);
    report_stuck(block, warp, meeting, lane);
    finish(block, warp, meeting, meeting.lanes_like(lane));
    any = true;
  }
  std::erase_if(warp.groups, [](const Group& each) { return each.lanes == 0; });
  return any;
}

}  // namespace phasor::lab::cpu
