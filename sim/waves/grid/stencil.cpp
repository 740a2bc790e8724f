#include "sim/waves/grid/stencil.h"

#include <optional>
#include <utility>

#include "sim/core/portable.h"

namespace phasor::waves {
namespace {

// Of the polynomial through so many places from `first`.
std::vector<std::pair<int, double>> lagrange_weights(const Axis& axis, double index, int first, int count) {
  std::vector<std::pair<int, double>> found;
  for (int i = first; i < first + count; ++i) {
    double weight = 1;
    for (int other = first; other < first + count; ++other) weight *= other == i ? 1 : (index - other) / (i - other);
    if (std::abs(weight) > 1e-7) found.emplace_back(wrapped(i, axis.total), weight);
  }
  return found;
}

// The field past a Bloch edge has another phase, so near one all the places lie on this side.
std::optional<std::vector<std::pair<int, double>>> short_of_seam(const Axis& axis, bool on_face, double position,
                                                                 int reach) {
  if (!axis.is_bloch) return std::nullopt;
  if (std::abs(position) > axis.extent() * (0.5 + 1e-6)) position = std::remainder(position, axis.extent());
  const double index = axis.index(position) - (on_face ? 0.5 : 0);
  if (index >= reach - 1 && index < axis.total - reach) return std::nullopt;
  const int count = std::min(4, axis.total);
  return lagrange_weights(axis, index, index < reach ? 0 : axis.total - count, count);
}

std::vector<std::pair<int, double>> along_axis(const Axis& axis, bool on_face, double mirror_sign, double position) {
  if (const auto near = short_of_seam(axis, on_face, position, 1)) return *near;
  if (axis.periodic()) position = std::remainder(position, axis.extent());
  if (is_wall(axis.boundary) && std::abs(position) > axis.extent() / 2 * (1 + 1e-9)) return {};
  const double index = axis.index(position) - (on_face ? 0.5 : 0);
  if (!(index > -2 && index < axis.total + 1)) return {};
  const int below = static_cast<int>(std::floor(index));
  std::vector<std::pair<int, double>> found;
  for (int i = below; i <= below + 1; ++i) {
    const double weight = 1 - std::abs(index - i);
    const int lowest = on_face ? 0 : 1;
    if (weight < 1e-9) continue;
    if (axis.periodic()) {
      found.emplace_back(wrapped(i, axis.total), weight);
    } else if (i >= lowest && i < axis.total) {
      found.emplace_back(i, weight);
    } else if (is_wall(axis.boundary) && !on_face) {
      found.emplace_back(std::clamp(i, 1, axis.total - 1), mirror_sign * weight);
    }
  }
  return found;
}

// Past an absorbing edge there is one cell to spare before a plane wave's boundary.
std::vector<std::pair<int, double>> cubic_along_axis(const Axis& axis, bool on_face, double mirror_sign,
                                                     double position) {
  if (const auto near = short_of_seam(axis, on_face, position, 2)) return *near;
  const double index = axis.index(position) - (on_face ? 0.5 : 0);
  const int spare = axis.boundary == Boundary::absorbing ? 1 : 0;
  const bool has_room =
      index >= axis.first + 1 - spare && index < axis.first + axis.visible - 2 + (on_face ? 0 : spare);
  if (!has_room && !(axis.periodic() && std::abs(index) < 1e9)) return along_axis(axis, on_face, mirror_sign, position);
  return lagrange_weights(axis, index, static_cast<int>(std::floor(index)) - 1, 4);
}

std::vector<WeightedPlace> crossed(const Grid& grid, Component component, Vec2 point, decltype(along_axis) weights) {
  const auto mirror_sign = [&](const Axis& axis) { return is_node(axis.boundary, grid.polarization) ? -1.0 : 1.0; };
  std::vector<WeightedPlace> places;
  const auto columns = weights(grid.x, component == kXFace, mirror_sign(grid.x), point.x);
  for (const auto& [y, y_weight] : weights(grid.y, component == kYFace, mirror_sign(grid.y), point.y)) {
    for (const auto& [x, x_weight] : columns) places.push_back({{y, x, component}, x_weight * y_weight});
  }
  return places;
}

}  // namespace

std::vector<WeightedPlace> stencil(const Grid& grid, Component component, Vec2 point) {
  return crossed(grid, component, point, along_axis);
}

std::vector<WeightedPlace> smooth_stencil(const Grid& grid, Component component, Vec2 point) {
  return crossed(grid, component, point, cubic_along_axis);
}

Span clip_segment(Vec2 from, Vec2 to, Vec2 half_size) {
  Span span;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double travel = to.*axis - from.*axis;
    if (travel == 0) {
      if (std::abs(from.*axis) > half_size.*axis) return {1, 0};
      continue;
    }
    const double a = (-(half_size.*axis) - from.*axis) / travel;
    const double b = (half_size.*axis - from.*axis) / travel;
    span = {std::max(span.from, std::min(a, b)), std::min(span.to, std::max(a, b))};
  }
  return span;
}

}  // namespace phasor::waves
