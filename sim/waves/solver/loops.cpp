#include "sim/waves/solver/loops.h"

namespace phasor::waves {

bool UpdateLoop::can_do(const Uniformity& same, const Medium& medium) const {
  if (varying != Varying::faces && same[kCouplingPlane] != 0) return false;
  return std::ranges::all_of(kComponents, [&](Component component) {
    const std::optional<float> keep = same[keep_plane(component)];
    const std::optional<float> number = same[recipe_plane(component)];
    if (!number || (!is_lossy && keep != 1) || (!varies(component) && !(keep && same[gain_plane(component)])))
      return false;
    const Recipe& recipe = medium.recipes()[static_cast<std::size_t>(*number)];
    if (slots(component) == kAnySlots) return recipe.active.across == 0;
    return recipe.slots() == slots(component) && (is_active ? recipe.poles.empty() : recipe.active.slots == 0);
  });
}

std::optional<int> choose_loop(std::span<const UpdateLoop> loops, const Uniformity& same, const Medium& medium,
                               UpdateLoop::Edges edges) {
  const auto found = std::ranges::find_if(
      loops, [&](const UpdateLoop& loop) { return loop.edges == edges && loop.can_do(same, medium); });
  return found == loops.end() ? std::nullopt : std::optional(static_cast<int>(found - loops.begin()));
}

Constants constants_of(const Uniformity& same) {
  Constants constants{};
  std::ranges::transform(same, constants.begin(), [](std::optional<float> value) { return value.value_or(0); });
  return constants;
}

}  // namespace phasor::waves
