#pragma once

#include <algorithm>
#include <cmath>

namespace phasor {

struct Vec2 {
  double x = 0;
  double y = 0;

  bool operator==(const Vec2&) const = default;
  Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
  Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
  Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
  Vec2 operator/(double divisor) const { return {x / divisor, y / divisor}; }
};

inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline Vec2 direction(double radians) { return {std::cos(radians), std::sin(radians)}; }
inline Vec2 left_of(Vec2 v) { return {-v.y, v.x}; }
inline Vec2 rotated(Vec2 v, Vec2 turn) { return turn * v.x + left_of(turn) * v.y; }
inline Vec2 unrotated(Vec2 v, Vec2 turn) { return rotated(v, {turn.x, -turn.y}); }
inline double angle_of(Vec2 v) { return std::atan2(v.y, v.x); }

inline Vec2 normalized(Vec2 v) {
  const double size = length(v);
  return size > 0 ? v / size : Vec2{1, 0};
}

// The nth of a sequence that covers the unit square evenly, however many are taken: steps by the inverse powers of the
// plastic number. The first is the middle.
inline Vec2 scattered_point(int n) {
  return {std::fmod(0.5 + n * 0.7548776662, 1.0), std::fmod(0.5 + n * 0.5698402910, 1.0)};
}

inline double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const double squared = dot(along, along);
  const double share = squared > 0 ? std::clamp(dot(point - from, along) / squared, 0.0, 1.0) : 0;
  return length(point - from - along * share);
}

// An upright box. It is empty at first.
struct Bounds {
  Vec2 low{HUGE_VAL, HUGE_VAL};
  Vec2 high{-HUGE_VAL, -HUGE_VAL};

  bool operator==(const Bounds&) const = default;
  static Bounds about(Vec2 centre, Vec2 size) { return {centre - size / 2, centre + size / 2}; }
  [[nodiscard]] bool empty() const { return high.x < low.x || high.y < low.y; }
  [[nodiscard]] Vec2 size() const { return high - low; }
  [[nodiscard]] Vec2 centre() const { return (low + high) / 2; }
  [[nodiscard]] Bounds grown(double by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
  [[nodiscard]] Bounds with(Vec2 point) const {
    return {{std::min(low.x, point.x), std::min(low.y, point.y)},
            {std::max(high.x, point.x), std::max(high.y, point.y)}};
  }
  [[nodiscard]] Vec2 nearest_to(Vec2 point) const {
    return {std::max(low.x, std::min(point.x, high.x)), std::max(low.y, std::min(point.y, high.y))};
  }
  [[nodiscard]] bool contains(Vec2 point) const { return nearest_to(point) == point; }
};

}  // namespace phasor
