#include <ranges>

#include "sim/waves/model/shape.h"

namespace phasor::waves {

double Shape::distance(Vec2 point) const {
  return std::visit([local = to_local(point)](const auto& own) { return own.distance(local); }, kind);
}

double Shape::thickness() const {
  return std::visit([](const auto& own) { return own.thickness(); }, kind);
}

std::vector<Loop> Shape::outline() const {
  std::vector<Loop> loops = std::visit([](const auto& own) { return own.outline(); }, kind);
  for (Vec2& point : loops | std::views::join) point = from_local(point);
  return loops;
}

Bounds Shape::bounds() const {
  const auto bounds_of = [this](const auto& own) {
    std::vector<Loop> loops = own.outline();
    if constexpr (requires { own.hull(); }) loops.push_back(own.hull());
    Bounds box;
    for (const Vec2 point : loops | std::views::join) box = box.with(from_local(point));
    return box.grown(own.margin());
  };
  return std::visit(bounds_of, kind);
}

}  // namespace phasor::waves
