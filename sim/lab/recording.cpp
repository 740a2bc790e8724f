#include "sim/lab/recording.h"

#include <algorithm>
#include <cstring>

namespace phasor::lab {

std::span<const Recording::Touch> Recording::touches_of(std::size_t step) const {
  const std::size_t end = step + 1 < steps.size() ? steps[step + 1].first_touch : touches.size();
  return std::span(touches).first(end).subspan(steps[step].first_touch);
}

void Recording::apply(const Touch& touch, bool forward) {
  if (!touch.writes) return;
  Memory& memory = memories[touch.memory];
  std::memcpy(&memory.array.bytes[touch.offset], forward ? &touch.after : &touch.before, touch.bytes);
  if (memory.writes.empty()) return;
  const std::size_t size = memory.array.element.size();
  for (std::size_t i = touch.offset / size; i <= (touch.offset + touch.bytes - 1) / size; ++i)
    memory.writes[i] += forward ? 1 : -1;
}

void Recording::go_to(std::size_t step) {
  if (steps.empty()) return;
  present_ = std::min(step, steps.size() - 1);
  const std::size_t end = steps[present_].first_touch + touches_of(present_).size();
  while (applied_ < end) apply(touches[applied_++], true);
  while (applied_ > end) apply(touches[--applied_], false);
}

}  // namespace phasor::lab
