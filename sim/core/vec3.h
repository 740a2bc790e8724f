#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace phasor {

inline constexpr std::array kAxes{0, 1, 2};

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Vec3&) const = default;
  static Vec3 along(int axis) { return {axis == 0 ? 1.0 : 0, axis == 1 ? 1.0 : 0, axis == 2 ? 1.0 : 0}; }
  // From a function of the axis.
  static Vec3 of(const auto& each) { return {each(0), each(1), each(2)}; }

  double& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
  double operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vec3 operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  Vec3 operator/(double divisor) const { return {x / divisor, y / divisor, z / divisor}; }

  // As friends they are found only for a Vec3, so a pair in braces still means a Vec2.
  friend double length(Vec3 v) { return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }
  friend Vec3 normalized(Vec3 v) { return length(v) > 0 ? v / length(v) : along(0); }
};

inline double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline double largest(Vec3 v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }
// The axis along which it is longest.
inline int main_axis(Vec3 v) { return std::abs(v.z) == largest(v) ? 2 : (std::abs(v.y) == largest(v) ? 1 : 0); }
// How far along the segment its point nearest to `point` is, from 0 to 1.
inline double share_along(Vec3 point, Vec3 from, Vec3 to) {
  const double squared = dot(to - from, to - from);
  return squared > 0 ? std::clamp(dot(point - from, to - from) / squared, 0.0, 1.0) : 0;
}
inline double distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
  return length(point - from - (to - from) * share_along(point, from, to));
}

// Three unit vectors at right angles, and right-handed.
struct Frame {
  std::array<Vec3, 3> axes{Vec3::along(0), Vec3::along(1), Vec3::along(2)};

  bool operator==(const Frame&) const = default;
  // The first axis points that way, and the second is level.
  static Frame facing(Vec3 heading) {
    const Vec3 first = normalized(heading);
    const Vec3 level = cross(Vec3::along(2), first);
    const Vec3 second = length(level) > 1e-9 ? normalized(level) : Vec3::along(1);
    return {{first, second, cross(first, second)}};
  }
  // About x, then y, then z.
  static Frame turned(Vec3 radians) {
    Frame frame;
    for (const int about : kAxes) {
      const Vec3 pivot = Vec3::along(about);
      for (Vec3& v : frame.axes) {
        const Vec3 fixed = pivot * v[about];
        v = fixed + (v - fixed) * std::cos(radians[about]) + cross(pivot, v) * std::sin(radians[about]);
      }
    }
    return frame;
  }
  [[nodiscard]] Vec3 to_local(Vec3 v) const { return {dot(v, axes[0]), dot(v, axes[1]), dot(v, axes[2])}; }
  [[nodiscard]] Vec3 from_local(Vec3 v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
};

// A box along the axes. It is empty at first.
struct Bounds3 {
  Vec3 low{HUGE_VAL, HUGE_VAL, HUGE_VAL};
  Vec3 high{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

  bool operator==(const Bounds3&) const = default;
  static Bounds3 about(Vec3 centre, Vec3 size) { return {centre - size / 2, centre + size / 2}; }
  [[nodiscard]] Vec3 size() const { return high - low; }
  [[nodiscard]] Vec3 centre() const { return (low + high) / 2; }
  // Bit n of the number picks the high end of axis n.
  [[nodiscard]] Vec3 corner(unsigned number) const {
    return Vec3::of([&](int axis) { return (number >> axis & 1U) != 0 ? high[axis] : low[axis]; });
  }
  [[nodiscard]] Bounds3 grown(double by) const { return {low - Vec3{by, by, by}, high + Vec3{by, by, by}}; }
  [[nodiscard]] Bounds3 with(Vec3 point) const {
    return {Vec3::of([&](int axis) { return std::min(low[axis], point[axis]); }),
            Vec3::of([&](int axis) { return std::max(high[axis], point[axis]); })};
  }
  [[nodiscard]] Vec3 nearest_to(Vec3 point) const {
    return Vec3::of([&](int axis) { return std::max(low[axis], std::min(point[axis], high[axis])); });
  }
  [[nodiscard]] bool contains(Vec3 point) const { return nearest_to(point) == point; }
};

}  // namespace phasor
