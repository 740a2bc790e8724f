#include "sim/waves/model/shape.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <ranges>
#include <utility>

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

double slits_distance(Vec2 local, const Shape& wall) {
  double opening = -kInfinity;
  for (const int way : {-1, 1}) {
    int slit = wall.nearest_slit(local.y);
    while (wall.is_covered(slit)) slit += way;
    if (slit >= 0 && slit < wall.slit_count)
      opening = std::max(opening, wall.slit_width / 2 - std::abs(local.y - wall.slit_position(slit)));
  }
  return std::max(box_distance(local, wall.size), opening);
}

// The mirror's face is x = y²/4f, and its body lies behind that.
Vec2 behind_parabola(const Shape& mirror, double y, double depth) {
  return Vec2{y * y / (4 * mirror.focal_length), y} + normalized({-2 * mirror.focal_length, y}) * depth;
}

// The nearest point of the face solves y³/8f² + (1 − x/2f)·y = |Y|. That is convex, so Newton's method falls onto it.
double parabola_distance(Vec2 local, const Shape& mirror) {
  const double f = mirror.focal_length;
  local.y = std::abs(local.y);
  const double linear = 1 - local.x / (2 * f);
  double y = std::max(local.y, std::sqrt(4 * f * std::max(0.0, local.x)));
  double step = y;
  while (step > 1e-9 * (y + f)) {
    const double cubic = y * y / (8 * f * f);
    step = ((cubic + linear) * y - local.y) / (3 * cubic + linear);
    y -= step;
  }
  const double depth =
      std::copysign(length(local - behind_parabola(mirror, y, 0)), local.y * local.y - 4 * f * local.x);
  return std::max({-depth, depth - mirror.size.x, local.y - mirror.size.y / 2});
}

// Every other row of a hexagonal lattice has one rod fewer, so that it is symmetric.
struct Rods {
  const Shape& lattice;
  double pitch = lattice.spacing * (lattice.hexagonal ? std::numbers::sqrt3 / 2 : 1);
  double columns = std::max(1.0, std::floor(lattice.size.x / lattice.spacing + 1e-6));
  double rows = std::max(1.0, std::floor(lattice.size.y / pitch + 1e-6));

  [[nodiscard]] double last_in(double row) const {
    return std::max(0.0, columns - (lattice.hexagonal && std::fmod(row, 2) == 1 ? 2 : 1));
  }
  [[nodiscard]] Vec2 place(double column, double row) const {
    return {(column - last_in(row) / 2) * lattice.spacing, (row - (rows - 1) / 2) * pitch};
  }

  [[nodiscard]] double distance(Vec2 local) const {
    const double below = std::clamp(std::floor(local.y / pitch + (rows - 1) / 2), 0.0, std::max(0.0, rows - 2));
    double nearest = kInfinity;
    for (const double row : {below, std::min(below + 1, rows - 1)}) {
      const double column = std::clamp(std::round(local.x / lattice.spacing + last_in(row) / 2), 0.0, last_in(row));
      nearest = std::min(nearest, length(local - place(column, row)));
    }
    return nearest - lattice.radius;
  }
};

std::vector<Vec2> arc(Vec2 center, double radius, double from, double to) {
  std::vector<Vec2> points(kArcSegments);
  for (int i = 0; i < kArcSegments; ++i) points[i] = center + direction(from + (to - from) * i / kArcSegments) * radius;
  return points;
}

std::vector<Vec2> bar(double width, double bottom, double top) {
  return {{-width / 2, bottom}, {width / 2, bottom}, {width / 2, top}, {-width / 2, top}};
}

std::vector<Vec2> parabola_outline(const Shape& mirror) {
  std::vector<Vec2> loop;
  for (const double depth : {0.0, mirror.size.x}) {
    double end = 0;
    for (int halving = 1; halving < 40; ++halving) {
      const double further = end + std::ldexp(mirror.size.y / 2, -halving);
      if (behind_parabola(mirror, further, depth).y <= mirror.size.y / 2) end = further;
    }
    for (int i = 0; i <= kArcSegments; ++i)
      loop.push_back(behind_parabola(mirror, (depth > 0 ? -end : end) * (2.0 * i / kArcSegments - 1), depth));
  }
  return loop;
}

std::vector<Vec2> lens_outline(const Shape& lens) {
  const double offset = lens_offset(lens);
  const double half = std::acos(offset / lens.radius);
  std::vector<Vec2> loop = arc({-offset, 0}, lens.radius, -half, half);
  for (const Vec2 point : arc({offset, 0}, lens.radius, kPi - half, kPi + half)) loop.push_back(point);
  return loop;
}

std::vector<std::vector<Vec2>> slits_outline(const Shape& wall) {
  const double top = wall.size.y / 2;
  std::vector<std::vector<Vec2>> bars;
  double bottom = -top;
  for (int slit = 0; slit < wall.slit_count; ++slit) {
    if (wall.is_covered(slit)) continue;
    const double end = std::min(top, wall.slit_position(slit) - wall.slit_width / 2);
    if (end > bottom) bars.push_back(bar(wall.size.x, bottom, end));
    bottom = std::max(bottom, wall.slit_position(slit) + wall.slit_width / 2);
  }
  if (top > bottom) bars.push_back(bar(wall.size.x, bottom, top));
  return bars;
}

std::vector<Vec2> there_and_back(const std::vector<Vec2>& line) {
  std::vector<Vec2> loop = line;
  loop.insert(loop.end(), line.rbegin(), line.rend());
  return loop;
}

// Twice the area over the perimeter.
double polygon_thickness(const std::vector<Vec2>& corners) {
  double twice_area = 0;
  double perimeter = 0;
  Vec2 from = corners.back();
  for (const Vec2 to : corners) {
    twice_area += cross(from, to);
    perimeter += length(to - from);
    from = to;
  }
  return perimeter > 0 ? std::abs(twice_area) / perimeter : 0;
}

}  // namespace

double Shape::distance(Vec2 point) const {
  const Vec2 local = to_local(point);
  switch (kind) {
    case Kind::rectangle:
      return box_distance(local, size);
    case Kind::circle:
      return length(local) - radius;
    case Kind::polygon:
      return figure ? figure->distance(point) : polygon_distance(point, points);
    case Kind::ring:
      return std::max(length(local) - radius, inner_radius - length(local));
    case Kind::lens:
      return length({std::abs(local.x) + lens_offset(*this), local.y}) - radius;
    case Kind::slits:
      return slits_distance(local, *this);
    case Kind::parabola:
      return parabola_distance(local, *this);
    case Kind::lattice:
      return Rods{*this}.distance(local);
    case Kind::stroke:
      return figure->distance(point) - size.x / 2;
    case Kind::image:
      return figure->distance(local * (figure->width() / size.x)) * (size.x / figure->width());
  }
  return kInfinity;
}

double Shape::thickness() const {
  switch (kind) {
    case Kind::circle:
    case Kind::lattice:
      return 2 * radius;
    case Kind::polygon:
      return polygon_thickness(points);
    case Kind::ring:
      return radius - inner_radius;
    case Kind::lens:
      return 2 * (radius - lens_offset(*this));
    case Kind::stroke:
      return size.x;
    case Kind::image:
      return figure->thickness() * size.x / figure->width();
    case Kind::rectangle:
    case Kind::slits:
    case Kind::parabola:
      break;
  }
  return std::min(size.x, size.y);
}

std::vector<std::vector<Vec2>> Shape::outline() const {
  const auto placed = [this](std::vector<std::vector<Vec2>> loops) {
    for (Vec2& point : loops | std::views::join) point = from_local(point);
    return loops;
  };
  switch (kind) {
    case Kind::polygon:
      return {points};
    case Kind::stroke:
      return {there_and_back(points)};
    case Kind::circle:
      return placed({arc({}, radius, 0, kTwoPi)});
    case Kind::ring:
      return placed({arc({}, radius, 0, kTwoPi), arc({}, inner_radius, 0, kTwoPi)});
    case Kind::lens:
      return placed({lens_outline(*this)});
    case Kind::slits:
      return placed(slits_outline(*this));
    case Kind::parabola:
      return placed({parabola_outline(*this)});
    case Kind::rectangle:
    case Kind::lattice:
    case Kind::image:
      break;
  }
  return placed({bar(size.x, -size.y / 2, size.y / 2)});
}

Bounds Shape::bounds() const {
  Bounds box;
  for (const auto& loop : outline()) {
    for (const Vec2 point : loop) box = box.with(point);
  }
  // A slit just past the end of its wall leaves no bar, but the distance is small there.
  for (const Vec2 corner : kind == Kind::slits ? bar(size.x, -size.y / 2, size.y / 2) : std::vector<Vec2>())
    box = box.with(from_local(corner));

  if (kind == Kind::stroke) return box.grown(size.x / 2);
  if (kind == Kind::lattice) return box.grown(radius);
  if (kind == Kind::parabola) return box.grown(std::pow(size.y / kArcSegments, 2) / (8 * focal_length));
  return box.grown(radius * (1 - std::cos(kPi / kArcSegments)));  // an arc bulges past its chords
}

std::vector<Vec2> Shape::rods(int most) const {
  std::vector<Vec2> places;
  if (kind != Kind::lattice) return places;
  const Rods all{*this};
  for (int row = 0; row < all.rows && all.rows * all.columns <= most; ++row) {
    for (int column = 0; column <= all.last_in(row); ++column) places.push_back(from_local(all.place(column, row)));
  }
  return places;
}

int Shape::nearest_slit(double position) const {
  return static_cast<int>(std::clamp(std::round(position / spacing + (slit_count - 1) / 2.0), 0.0, slit_count - 1.0));
}

Shape make_polygon(std::vector<Vec2> corners) {
  constexpr std::size_t kFewCorners = 12;  // are quicker to try one by one
  SharedFigure figure;
  if (corners.size() > kFewCorners) figure = {std::make_shared<const Figure>(corners, Figure::Ends::joined)};
  return {.kind = Shape::Kind::polygon, .points = std::move(corners), .figure = figure};
}

Shape make_stroke(std::vector<Vec2> points, double width) {
  const SharedFigure figure{std::make_shared<const Figure>(points, Figure::Ends::open)};
  return {.kind = Shape::Kind::stroke, .size = {width, 0}, .points = std::move(points), .figure = figure};
}

}  // namespace phasor::waves
