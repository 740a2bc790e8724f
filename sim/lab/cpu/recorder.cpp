#include "sim/lab/cpu/recorder.h"

#include <cstring>

namespace phasor::lab::cpu {
namespace {

using Kind = Instruction::Kind;

constexpr std::size_t kMostSteps = 20'000;
constexpr std::size_t kMostTouches = 2'000'000;

// The PTX does not say whether a whole number has a sign, and most have.
Element element_for(Type type) {
  if (type.is_real()) return {type.kind, type.is_pair ? 2 : type.bytes};
  return {type.bytes == 1 ? 'u' : 'i', type.bytes};
}

}  // namespace

bool Recorder::is_full() const {
  return recording_.steps.size() >= kMostSteps || recording_.touches.size() >= kMostTouches;
}

// A step is one line for one set of lanes. It also ends where a loop goes round, or a write is followed by a read.
void Recorder::note_instruction(const Warp& warp, const Instruction& instruction, Mask lanes) {
  if (warp.number != recording_.warp) return;
  is_step_over_ = is_step_over_ || instruction.kind == Kind::repeat;
  if (instruction.is_quiet || instruction.line == 0) return;
  std::vector<Recording::Step>& steps = recording_.steps;
  const bool is_barrier = instruction.kind == Kind::barrier;
  const bool reads_again = instruction.kind == Kind::load && !steps.empty() &&
                           own_touches_end_ > steps.back().first_touch &&
                           recording_.touches[own_touches_end_ - 1].writes;
  // What other warps have written meanwhile is shown with the step that may first see it.
  if (is_step_over_ || is_barrier || reads_again || steps.back().line != instruction.line ||
      steps.back().lanes != lanes)
    steps.push_back({instruction.line, lanes, warp.alive, is_barrier, own_touches_end_});
  is_step_over_ = is_barrier;
}

int Recorder::memory_for(const Turn& turn, const Memory& memory) {
  const auto [found, is_new] = memories_.try_emplace(memory.region, recording_.memories.size());
  if (!is_new) return found->second;
  const Device& device = turn.block.device;
  Array array{element_for(turn.instruction.modifiers.type)};
  array.shape = {(memory.bytes + array.element.size() - 1) / array.element.size()};
  if (const Array* argument = device.argument_in(memory.region)) array = {argument->element, argument->shape};
  array = Array::zeros(array.element, array.shape);
  std::memcpy(array.bytes.data(), memory.data, memory.bytes);
  const std::size_t counts = memory.space == ptx::Space::shared ? array.count() : 0;
  recording_.memories.push_back(
      {device.code.regions[memory.region].target.name, memory.space, std::move(array), std::vector<int>(counts)});
  return found->second;
}

void Recorder::note_access(const Turn& turn, const Memory& memory, const Request& request) {
  const bool is_own = turn.warp.number == recording_.warp;
  const bool writes = turn.instruction.kind != Kind::load;
  if (memory.space == ptx::Space::local || memory.space == ptx::Space::parameter || (!is_own && !writes)) return;
  const int number = memory_for(turn, memory);
  const int bytes = turn.instruction.modifiers.type.bytes;
  for_lanes(request.lanes, [&](int lane) {
    for (int part = 0; part < turn.instruction.values; ++part) {
      const auto offset = static_cast<std::size_t>(request.offsets[lane] + part * bytes);
      Recording::Touch touch{number, is_own ? lane : Recording::Touch::kOtherWarp, offset, bytes, writes};
      std::memcpy(&touch.before, memory.data + offset, bytes);
      recording_.touches.push_back(touch);
      written_.push_back(memory.data + offset);
    }
  });
  if (!is_own) return;
  recording_.memories[number].is_used = true;
  own_touches_end_ = recording_.touches.size();
}

void Recorder::note_results() {
  for (auto touch = recording_.touches.end() - std::ssize(written_); const char* place : written_) {
    std::memcpy(&touch->after, place, touch->bytes);
    ++touch;
  }
  written_.clear();
}

}  // namespace phasor::lab::cpu
