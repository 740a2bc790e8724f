#include "sim/waves/shape.h"

#include <algorithm>
#include <limits>

#include "sim/core/constants.h"

namespace phasor::waves {
namespace {

constexpr int kArcSegments = 96;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

double box_distance(Vec2 local, Vec2 size) {
  const Vec2 past{std::abs(local.x) - size.x / 2, std::abs(local.y) - size.y / 2};
  return length({std::max(past.x, 0.0), std::max(past.y, 0.0)}) + std::min(std::max(past.x, past.y), 0.0);
}

// Inside by the even-odd rule.
double polygon_distance(Vec2 point, const std::vector<Vec2>& corners) {
  double nearest = kInfinity;
  bool inside = false;
  Vec2 from = corners.back();
  for (const Vec2 to : corners) {
    nearest = std::min(nearest, distance_to_segment(point, from, to));
    if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y)) {
      inside = !inside;
    }
    from = to;
  }
  return inside ? -nearest : nearest;
}

// How far each face's centre of curvature lies from the middle of the lens.
double lens_offset(const Shape& lens) {
  return std::sqrt(std::max(0.0, lens.radius * lens.radius - lens.size.y * lens.size.y / 4));
}

double slit_position(const Shape& wall, double index) {
  return (index - (wall.slit_count - 1) / 2.0) * wall.slit_spacing;
}

double slits_distance(Vec2 local, const Shape& wall) {
  const double index = std::round(local.y / wall.slit_spacing + (wall.slit_count - 1) / 2.0);
  const double nearest = slit_position(wall, std::clamp(index, 0.0, wall.slit_count - 1.0));
  return std::max(box_distance(local, wall.size), wall.slit_width / 2 - std::abs(local.y - nearest));
}

std::vector<Vec2> arc(Vec2 center, double radius, double from, double to) {
  std::vector<Vec2> points(kArcSegments);
  for (int i = 0; i < kArcSegments; ++i) points[i] = center + direction(from + (to - from) * i / kArcSegments) * radius;
  return points;
}

std::vector<Vec2> bar(double width, double bottom, double top) {
  return {{-width / 2, bottom}, {width / 2, bottom}, {width / 2, top}, {-width / 2, top}};
}

std::vector<std::vector<Vec2>> local_outline(const Shape& shape) {
  const double top = shape.size.y / 2;
  if (shape.kind == Shape::Kind::circle) return {arc({}, shape.radius, 0, kTwoPi)};
  if (shape.kind == Shape::Kind::ring)
    return {arc({}, shape.radius, 0, kTwoPi), arc({}, shape.inner_radius, 0, kTwoPi)};
  if (shape.kind == Shape::Kind::lens) {
    const double offset = lens_offset(shape);
    const double half = std::acos(offset / shape.radius);
    std::vector<Vec2> loop = arc({-offset, 0}, shape.radius, -half, half);
    for (const Vec2 point : arc({offset, 0}, shape.radius, kPi - half, kPi + half)) loop.push_back(point);
    return {loop};
  }
  std::vector<std::vector<Vec2>> bars;
  double bottom = -top;
  for (int slit = 0; shape.kind == Shape::Kind::slits && slit < shape.slit_count; ++slit) {
    const double end = std::min(top, slit_position(shape, slit) - shape.slit_width / 2);
    if (end > bottom) bars.push_back(bar(shape.size.x, bottom, end));
    bottom = std::max(bottom, slit_position(shape, slit) + shape.slit_width / 2);
  }
  if (top > bottom) bars.push_back(bar(shape.size.x, bottom, top));
  return bars;
}

}  // namespace

double Shape::distance(Vec2 point) const {
  const Vec2 local = rotated(point - center, {turn.x, -turn.y});
  switch (kind) {
    case Kind::rectangle:
      return box_distance(local, size);
    case Kind::circle:
      return length(local) - radius;
    case Kind::polygon:
      return polygon_distance(point, points);
    case Kind::ring:
      return std::max(length(local) - radius, inner_radius - length(local));
    case Kind::lens:
      return length({std::abs(local.x) + lens_offset(*this), local.y}) - radius;
    case Kind::slits:
      return slits_distance(local, *this);
  }
  return kInfinity;
}

double Shape::thickness() const {
  if (kind == Kind::circle) return 2 * radius;
  if (kind == Kind::ring) return radius - inner_radius;
  if (kind == Kind::lens) return 2 * (radius - lens_offset(*this));
  if (kind != Kind::polygon) return std::min(size.x, size.y);
  double twice_area = 0;
  double perimeter = 0;
  Vec2 from = points.back();
  for (const Vec2 to : points) {
    twice_area += cross(from, to);
    perimeter += length(to - from);
    from = to;
  }
  return perimeter > 0 ? std::abs(twice_area) / perimeter : 0;
}

std::vector<std::vector<Vec2>> Shape::outline() const {
  if (kind == Kind::polygon) return {points};
  auto loops = local_outline(*this);
  for (auto& loop : loops) {
    for (Vec2& point : loop) point = center + rotated(point, turn);
  }
  return loops;
}

Bounds Shape::bounds() const {
  const auto loops = outline();
  if (loops.empty()) return {center, center};
  Bounds box{loops[0][0], loops[0][0]};
  for (const auto& loop : loops) {
    for (const Vec2 point : loop) {
      box.low = {std::min(box.low.x, point.x), std::min(box.low.y, point.y)};
      box.high = {std::max(box.high.x, point.x), std::max(box.high.y, point.y)};
    }
  }
  const double bulge = radius * (1 - std::cos(kPi / kArcSegments));  // of an arc past its chords
  return {box.low - Vec2{bulge, bulge}, box.high + Vec2{bulge, bulge}};
}

}  // namespace phasor::waves
