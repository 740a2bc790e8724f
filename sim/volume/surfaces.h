#pragma once

#include <array>

#include "sim/picture/colour.h"

// The solid things in a picture, and what a ray makes of them. Lengths are shares of the domain's diagonal.
namespace phasor::volume {

struct Point {
  float x = 0;
  float y = 0;
  float z = 0;

  PHASOR_HD float operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  PHASOR_HD Point operator+(Point other) const { return {x + other.x, y + other.y, z + other.z}; }
  PHASOR_HD Point operator-(Point other) const { return {x - other.x, y - other.y, z - other.z}; }
  PHASOR_HD Point operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
};
PHASOR_HD float dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
PHASOR_HD Point cross(Point a, Point b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
PHASOR_HD Point normalized(Point v) { return v * (1 / root_of(dot(v, v) + 1e-30F)); }
PHASOR_HD float lesser(float a, float b) { return a < b ? a : b; }
PHASOR_HD float greater(float a, float b) { return a > b ? a : b; }

struct Ray {
  Point from;
  Point heading;
  float spread = 0;  // the width of its pixel at a distance of 1

  [[nodiscard]] PHASOR_HD Point at(float distance) const { return from + heading * distance; }
};

struct Finish {
  picture::Colour colour{};
  float opacity = 1;
  bool is_lit = true;
  int object = -1;  // its place among the scene's, which are cut by later holes and by the domain's edges
};

// A triangle, or if it has a radius, all that is within that of the line between its first two corners.
struct Primitive {
  std::array<Point, 3> corners{};
  std::array<Point, 3> normals{};
  float radius = 0;
  Finish finish{};
};

// An object of the background's own material.
struct Hole {
  Point centre{};
  std::array<Point, 3> axes{};  // each over half of its size
  int round_axes = 0;           // 2 for a cylinder, and 3 for a sphere
  int object = 0;

  [[nodiscard]] PHASOR_HD bool holds(Point point) const {
    float round = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float along = dot(point - centre, axes[axis]);
      if (along * along > 1.002F) return false;
      round += axis < round_axes ? along * along : 0;
    }
    return round < 1;
  }
};

struct Hit {
  float distance = 0;
  Point normal{};
  float coverage = 0;  // of the pixel; zero for a miss
};

// Its outline is soft, so that a thin line is smooth.
PHASOR_HD Hit hit_rod(const Ray& ray, const Primitive& rod) {
  const Point along = rod.corners[1] - rod.corners[0];
  const Point start = rod.corners[0] - ray.from;
  const float ahead = dot(along, ray.heading);
  const float across = dot(along, along) - ahead * ahead;
  const float share =
      across > 1e-12F ? picture::unit((ahead * dot(start, ray.heading) - dot(start, along)) / across) : 0;
  const Point nearest = start + along * share;
  const float distance = dot(nearest, ray.heading);
  const Point off = ray.heading * distance - nearest;
  const float apart = root_of(dot(off, off));
  const float coverage = picture::unit((rod.radius - apart) / (ray.spread * distance) + 0.5F);
  if (coverage == 0) return {};
  const float bulge = root_of(greater(0, rod.radius * rod.radius - apart * apart));
  return {distance - bulge, normalized(off - ray.heading * bulge), coverage};
}

PHASOR_HD Hit hit_triangle(const Ray& ray, const Primitive& triangle) {
  const Point first = triangle.corners[1] - triangle.corners[0];
  const Point second = triangle.corners[2] - triangle.corners[0];
  const Point off = ray.from - triangle.corners[0];
  const Point side = cross(ray.heading, second);
  const float scale = 1 / dot(first, side);
  const float u = dot(off, side) * scale;
  if (!(u >= 0 && u <= 1)) return {};
  const Point up = cross(off, first);
  const float v = dot(ray.heading, up) * scale;
  if (!(v >= 0 && u + v < 1)) return {};
  return {dot(second, up) * scale,
          normalized(triangle.normals[0] * (1 - u - v) + triangle.normals[1] * u + triangle.normals[2] * v), 1};
}

// The nearest few that a ray meets, from the front.
class Coats {
 public:
  struct Coat {
    float distance = 0;
    picture::Colour colour{};
    float opacity = 0;
  };

  PHASOR_HD void add(Coat coat) {
    if (count_ == kMost && coat.distance > coats_[kMost - 1].distance) return;
    int place = count_ < kMost ? count_++ : kMost - 1;
    for (; place > 0 && coats_[place - 1].distance > coat.distance; --place) coats_[place] = coats_[place - 1];
    coats_[place] = coat;
  }
  // Where they come to hide most of what is behind.
  [[nodiscard]] PHASOR_HD float depth() const {
    float clear = 1;
    for (int i = 0; i < count_; ++i) {
      clear *= 1 - coats_[i].opacity;
      if (clear < 0.2F) return coats_[i].distance;
    }
    return 1e9F;
  }
  [[nodiscard]] PHASOR_HD picture::Colour over(picture::Colour behind) const {
    for (int i = count_ - 1; i >= 0; --i) behind = blend(behind, coats_[i].colour, coats_[i].opacity);
    return behind;
  }

 private:
  static constexpr int kMost = 6;

  std::array<Coat, kMost> coats_{};
  int count_ = 0;
};

// A lamp over the viewer's shoulder. What is clear shows most at its rim, as glass does.
PHASOR_HD Coats::Coat lit(const Finish& finish, Hit hit, const Ray& ray, Point lamp) {
  if (!finish.is_lit) return {hit.distance, finish.colour, finish.opacity * hit.coverage};
  const Point normal = dot(hit.normal, ray.heading) > 0 ? hit.normal * -1 : hit.normal;
  float gleam = picture::unit(dot(normal, normalized(lamp - ray.heading)));
  for (int i = 0; i < 5; ++i) gleam *= gleam;
  const float rim = 1 + dot(normal, ray.heading);
  const picture::Colour colour = finish.colour * (0.38F + 0.62F * picture::unit(dot(normal, lamp)));
  const float opacity =
      picture::unit(finish.opacity + (1 - finish.opacity) * (0.55F * rim * rim * rim + 0.25F * gleam));
  return {hit.distance, blend(colour, {255, 255, 255}, 0.45F * gleam), opacity * hit.coverage};
}

}  // namespace phasor::volume
