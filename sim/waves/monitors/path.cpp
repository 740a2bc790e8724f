#include "sim/waves/monitors/path.h"

#include <algorithm>

#include "sim/waves/stencil.h"

namespace phasor::waves {
namespace {

bool is_level(Vec2 from, Vec2 to) { return std::abs(to.y - from.y) < 1e-9 * std::abs(to.x - from.x); }
bool is_upright(Vec2 from, Vec2 to) { return std::abs(to.x - from.x) < 1e-9 * std::abs(to.y - from.y); }

Vec2 nearest_centre(const Grid& grid, Vec2 point) {
  const auto nearest = [](const Axis& axis, double position) {
    const double index = std::floor(axis.index(position) + 0.5 + 1e-6);
    const bool inside = std::abs(position) <= (axis.extent() + axis.cell) / 2;
    return inside ? axis.position(std::clamp<double>(index, axis.first, axis.first + axis.visible - 1)) : position;
  };
  return {nearest(grid.x, point.x), nearest(grid.y, point.y)};
}

void split_segment(const Grid& grid, Vec2 from, Vec2 to, std::vector<Piece>& pieces) {
  const Span span = clip_segment(from, to, Vec2{grid.x.extent(), grid.y.extent()} * (0.5 + 1e-12));
  if (span.from >= span.to) return;
  const Vec2 normal = left_of(normalized(from - to));
  const Vec2 start = from + (to - from) * span.from;
  const Vec2 end = from + (to - from) * span.to;
  if (!is_level(from, to) && !is_upright(from, to)) {
    const int count = static_cast<int>(length(end - start) / grid.x.cell) + 1;
    for (int i = 0; i < count; ++i) {
      const Vec2 point = start + (end - start) * ((i + 0.5) / count);
      pieces.push_back({point, normal, length(end - start) / count, length(point - from)});
    }
    return;
  }
  const Axis& axis = is_level(from, to) ? grid.x : grid.y;
  const auto coordinate = is_level(from, to) ? &Vec2::x : &Vec2::y;
  const double low = axis.index(std::min(start.*coordinate, end.*coordinate));
  const double high = axis.index(std::max(start.*coordinate, end.*coordinate));
  for (int i = axis.first; i < axis.first + axis.visible; ++i) {
    const double share = std::min(high, i + 0.5) - std::max(low, i - 0.5);
    Vec2 point = start;
    point.*coordinate = axis.position(i);
    if (share > 1e-6) pieces.push_back({point, normal, share * axis.cell, axis.position(i)});
  }
}

}  // namespace

std::vector<Piece> split_path(const Grid& grid, const std::vector<Vec2>& path, bool on_centres) {
  std::vector<Piece> pieces;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec2 shift = path.size() == 2 ? grid.into_period(path[0], path[1]) : Vec2{};
    Vec2 from = path[i - 1] + shift;
    Vec2 to = path[i] + shift;
    if (on_centres && path.size() > 2) {
      from = nearest_centre(grid, from);
      to = nearest_centre(grid, to);
    } else if (on_centres && is_level(from, to)) {
      from.y = to.y = nearest_centre(grid, from).y;
    } else if (on_centres && is_upright(from, to)) {
      from.x = to.x = nearest_centre(grid, from).x;
    }
    if (from != to) split_segment(grid, from, to, pieces);
  }
  return pieces;
}

const char* along_name(const std::vector<Vec2>& path) {
  return is_level(path[0], path[1]) ? "x" : (is_upright(path[0], path[1]) ? "y" : "distance");
}

}  // namespace phasor::waves
