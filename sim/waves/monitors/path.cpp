#include "sim/waves/monitors/path.h"

#include "sim/waves/grid/stencil.h"

namespace phasor::waves {
namespace {

bool is_level(Vec2 from, Vec2 to) { return std::abs(to.y - from.y) < 1e-9 * std::abs(to.x - from.x); }
bool is_upright(Vec2 from, Vec2 to) { return std::abs(to.x - from.x) < 1e-9 * std::abs(to.y - from.y); }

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

std::vector<Piece> split_path(const Grid& grid, const std::vector<Vec2>& path) {
  std::vector<Piece> pieces;
  const Vec2 half = Vec2{grid.x.extent(), grid.y.extent()} / 2;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec2 shift = path.size() == 2 ? grid.into_period(path[0], path[1]) : Vec2{};
    Vec2 from = path[i - 1] + shift;
    Vec2 to = path[i] + shift;
    // The cells may end a little short of the domain, and a line along its edge must not be lost.
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      const bool along_edge = (axis == &Vec2::x ? is_upright(from, to) : is_level(from, to)) &&
                              std::abs(from.*axis) <= half.*axis + grid.cell().*axis / 2;
      if (along_edge) from.*axis = to.*axis = std::clamp(from.*axis, -(half.*axis), half.*axis);
    }
    if (from != to) split_segment(grid, from, to, pieces);
  }
  return pieces;
}

std::vector<Piece> split_flux_line(const Grid& grid, const std::vector<Vec2>& path) {
  std::vector<Piece> whole = split_path(grid, path);
  if (!is_level(path[0], path[1]) && !is_upright(path[0], path[1])) return whole;
  const Axis& axis = is_level(path[0], path[1]) ? grid.y : grid.x;
  const auto across = is_level(path[0], path[1]) ? &Vec2::y : &Vec2::x;
  std::vector<Piece> pieces;
  for (const Piece& piece : whole) {
    const double index = axis.index(piece.point.*across) - 0.5;
    for (const double face : {std::floor(index), std::floor(index) + 1}) {
      const double share = 1 - std::abs(index - face);
      if (share < 1e-7) continue;
      Piece& part = pieces.emplace_back(piece);
      part.point.*across = axis.position(face + 0.5);
      part.length *= share;
      part.on_face = true;
    }
  }
  return pieces;
}

std::vector<Piece> faces_round(const Grid& grid, Rect cells) {
  std::vector<Piece> pieces;
  for (const auto& [x, way] : {std::pair(cells.x0 - 1, -1.0), {cells.x1 - 1, 1.0}}) {
    for (int y = cells.y0; y < cells.y1; ++y)
      pieces.push_back({grid.position(kXFace, x, y), {way, 0}, grid.y.cell, 0, true});
  }
  for (const auto& [y, way] : {std::pair(cells.y0 - 1, -1.0), {cells.y1 - 1, 1.0}}) {
    for (int x = cells.x0; x < cells.x1; ++x)
      pieces.push_back({grid.position(kYFace, x, y), {0, way}, grid.x.cell, 0, true});
  }
  return pieces;
}

Rect cells_within(const Grid& grid, Bounds box) {
  const auto edge = [](const Axis& axis, double position) {
    return static_cast<int>(std::clamp(std::round(axis.index(position) + 0.5), -1e6, 1e6));
  };
  return {edge(grid.x, box.low.x), edge(grid.y, box.low.y), edge(grid.x, box.high.x), edge(grid.y, box.high.y)};
}

const char* along_name(const std::vector<Vec2>& path) {
  return is_level(path[0], path[1]) ? "x" : (is_upright(path[0], path[1]) ? "y" : "distance");
}

}  // namespace phasor::waves
