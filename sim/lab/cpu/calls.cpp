#include "sim/lab/cpu/calls.h"

#include <algorithm>
#include <utility>

namespace phasor::lab::cpu {
namespace {

constexpr int kDeepestCall = 256;
constexpr std::size_t kRecursionBytes = std::size_t{16} << 10U;  // beyond one frame for each routine

void copy_spans(const std::vector<FrameSpan>& sources, const char* from, const std::vector<FrameSpan>& targets,
                char* to) {
  for (std::size_t i = 0; i < sources.size(); ++i)
    std::copy_n(from + sources[i].place, std::min(sources[i].bytes, targets[i].bytes), to + targets[i].place);
}

bool fits(const Call& call, const Routine& routine) {
  return call.arguments.size() == routine.parameters.size() && call.results.size() == routine.results.size();
}

}  // namespace

void enter_routine(const Code& code, Warp& warp, int routine, int depth, Mask lanes) {
  if (std::ssize(warp.frames) == depth) {
    const std::size_t bytes = depth == 0 ? code.routines[0].frame_bytes : code.call_frame_bytes;
    warp.frames.push_back({.memory = std::vector<char>(kWarp * bytes), .lane_bytes = bytes});
  }
  Frame& frame = warp.frames[depth];
  const Routine& entered = code.routines[routine];
  if (std::ssize(frame.registers) < entered.registers) frame.registers.resize(entered.registers);
  for (const Routine::Constant& constant : entered.constants) {
    const Bits value = constant.value + (constant.is_in_frame ? static_cast<Bits>(depth) << kDepthShift : 0);
    for_lanes(lanes, [&](int lane) { frame.registers[constant.number][lane] = value; });
  }
  for_lanes(lanes, [&](int lane) { frame.routines[lane] = routine; });
}

void call_routine(const Turn& turn, int place) {
  const Code& code = turn.block.device.code;
  const Call& call = code.calls[turn.instruction.target];
  const auto callee_of = [&](int lane) -> Bits {
    return call.routine != Instruction::kNone ? call.routine : turn.input(0)[lane] - address_of(kFunctionRegion);
  };
  const int depth = turn.depth + 1;
  const bool is_full =
      depth > kDeepestCall || (std::cmp_greater(depth, code.routines.size()) &&
                               (depth - code.routines.size()) * code.call_frame_bytes > kRecursionBytes);
  for (Mask left = turn.lanes; left != 0;) {
    const Bits callee = callee_of(std::countr_zero(left));
    Mask lanes = 0;
    for_lanes(left, [&](int lane) { lanes |= callee_of(lane) == callee ? 1U << lane : 0; });
    left &= ~lanes;
    const bool is_function = callee > 0 && callee < code.routines.size() && fits(call, code.routines[callee]);
    if (!is_function || is_full) {
      for_lanes(lanes,
                [&](int lane) { turn.stop(lane, is_function ? CheckSite::Kind::recursion : CheckSite::Kind::call); });
      continue;
    }
    enter_routine(code, turn.warp, static_cast<int>(callee), depth, lanes);
    Frame& frame = turn.warp.frames[depth];
    for_lanes(lanes, [&](int lane) {
      frame.calls[lane] = place;
      copy_spans(call.arguments, turn.warp.frames[turn.depth].memory_of(lane), code.routines[callee].parameters,
                 frame.memory_of(lane));
    });
    turn.warp.add({code.routines[callee].start, depth, lanes});
  }
}

void leave_routine(const Turn& turn) {
  const Code& code = turn.block.device.code;
  Frame& frame = turn.warp.frames[turn.depth];
  for_lanes(turn.lanes, [&](int lane) {
    const Call& call = code.calls[code.instructions[frame.calls[lane]].target];
    copy_spans(code.routines[frame.routines[lane]].results, frame.memory_of(lane), call.results,
               turn.warp.frames[turn.depth - 1].memory_of(lane));
    turn.warp.add({frame.calls[lane] + 1, turn.depth - 1, 1U << lane});
  });
}

}  // namespace phasor::lab::cpu
