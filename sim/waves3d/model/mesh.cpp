#include "sim/waves3d/model/mesh.h"

#include <numbers>
#include <span>

#include "sim/core/errors.h"
#include "sim/waves3d/model/shells.h"

namespace phasor::waves3d {
namespace {

constexpr std::uint32_t kLeafTriangles = 4;
constexpr std::size_t kSketchTriangles = 6000;
constexpr Vec3 kSkew{0.00731, 0.00419, 0.00257};  // keeps a ray off the edges of a regular shape
constexpr double kSameFace = 1e-5;

Bounds3 box_round(std::span<const Triangle> triangles) {
  Bounds3 box;
  for (const Triangle& triangle : triangles) box = box.with(triangle[0]).with(triangle[1]).with(triangle[2]);
  return box;
}

double squared_from(const Bounds3& box, Vec3 point) {
  const Vec3 off = box.nearest_to(point) - point;
  return dot(off, off);
}

// For a point in its plane, or one straight before or behind that.
bool covers(const Triangle& triangle, Vec3 normal, Vec3 point) {
  return std::ranges::all_of(
      kAxes, [&](int n) { return dot(cross(triangle[(n + 1) % 3] - triangle[n], point - triangle[n]), normal) > 0; });
}

bool meets(const Bounds3& box, Vec3 from, Vec3 heading) {
  double enters = 0;
  double leaves = HUGE_VAL;
  for (const int a : kAxes) {
    const double low = (box.low[a] - from[a]) / heading[a];
    const double high = (box.high[a] - from[a]) / heading[a];
    enters = std::max(enters, std::min(low, high));
    leaves = std::min(leaves, std::max(low, high));
  }
  return enters <= leaves + 1e-9;
}

}  // namespace

Mesh::Mesh(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
  const Bounds3 box = box_round(triangles_);
  first_width_ = largest(box.size());
  if (triangles_.empty() || first_width_ == 0) throw InputError("it has no triangles");
  for (Triangle& triangle : triangles_) {
    for (Vec3& corner : triangle) corner = (corner - box.centre()) / first_width_;
  }
  is_one_shell_ = orient_shells(triangles_) == 1;
  double volume = 0;
  double area = 0;
  for (const Triangle& triangle : triangles_) {
    volume += dot(triangle[0], normal_of(triangle)) / 6;
    area += length(normal_of(triangle)) / 2;
  }
  thickness_ = 2 * std::abs(volume) / area;
  if (!(thickness_ > 1e-9)) throw InputError("its triangles enclose no space; give the surface a thickness");
  for (Triangle& triangle : triangles_) {
    if (volume < 0) std::swap(triangle[0], triangle[1]);
  }
  sketch_ = shaded(simplified(triangles_, kSketchTriangles));
  grow(0, static_cast<std::uint32_t>(triangles_.size()));
}

void Mesh::grow(std::uint32_t first, std::uint32_t count) {
  const std::span own = std::span(triangles_).subspan(first, count);
  const std::size_t branch = tree_.size();
  tree_.push_back({box_round(own), first, count});
  if (count <= kLeafTriangles) return;
  Bounds3 middles;
  for (const Triangle& triangle : own) middles = middles.with(triangle[0] + triangle[1] + triangle[2]);
  const int axis = main_axis(middles.size());
  std::ranges::nth_element(own, own.begin() + count / 2, {},
                           [&](const Triangle& each) { return each[0][axis] + each[1][axis] + each[2][axis]; });
  grow(first, count / 2);
  tree_[branch].second_half = static_cast<std::uint32_t>(tree_.size());
  grow(first + count / 2, count - count / 2);
}

void Mesh::find_nearest(std::uint32_t branch, Vec3 point, Nearest& nearest) const {
  const Branch& own = tree_[branch];
  if (own.second_half != 0) {
    std::array halves{std::pair(squared_from(tree_[branch + 1].box, point), branch + 1),
                      std::pair(squared_from(tree_[own.second_half].box, point), own.second_half)};
    if (halves[1].first < halves[0].first) std::swap(halves[0], halves[1]);
    for (const auto& [squared, half] : halves) {
      if (squared < nearest.squared) find_nearest(half, point, nearest);
    }
    return;
  }
  for (const Triangle& triangle : std::span(triangles_).subspan(own.first, own.count)) {
    const Vec3 normal = normal_of(triangle);
    const double height = dot(point - triangle[0], normal);
    if (height * height > nearest.squared * dot(normal, normal)) continue;
    if (covers(triangle, normal, point)) {
      nearest = {height * height / dot(normal, normal), point - normal * (height / dot(normal, normal)), height};
      continue;
    }
    for (const int n : kAxes) {
      const Vec3 end = triangle[(n + 1) % 3];
      const Vec3 on_rim = triangle[n] + (end - triangle[n]) * share_along(point, triangle[n], end);
      if (const double squared = dot(point - on_rim, point - on_rim); squared < nearest.squared)
        nearest = {squared, on_rim};
    }
  }
}

void Mesh::find_crossings(std::uint32_t branch, Vec3 from, Vec3 heading, std::vector<Crossing>& found) const {
  const Branch& own = tree_[branch];
  if (!meets(own.box, from, heading)) return;
  if (own.second_half != 0) {
    find_crossings(branch + 1, from, heading, found);
    return find_crossings(own.second_half, from, heading, found);
  }
  for (const Triangle& triangle : std::span(triangles_).subspan(own.first, own.count)) {
    const Vec3 normal = normal_of(triangle);
    const double distance = dot(triangle[0] - from, normal) / dot(heading, normal);
    if (distance > 0 && covers(triangle, normal, from + heading * distance))
      found.push_back({distance, dot(heading, normal) > 0 ? 1 : -1});
  }
}

// A point is in as many shells as a ray from it leaves more often than it enters.
double Mesh::way_out(Vec3 from, Vec3 heading) const {
  std::vector<Crossing> crossings;
  find_crossings(0, from, normalized(normalized(heading) + kSkew), crossings);
  std::ranges::sort(crossings, {}, &Crossing::distance);
  int shells = 0;
  for (const Crossing& crossing : crossings) shells += crossing.outward;
  double gone = 0;
  for (const Crossing& crossing : crossings) {
    if (shells == 0 && (gone == 0 || crossing.distance > gone + kSameFace)) break;
    shells -= crossing.outward;
    gone = crossing.distance;
  }
  return gone;
}

double Mesh::distance(Vec3 point) const {
  constexpr double kFar = 0.25;
  if (const double outside = std::sqrt(squared_from(bounds(), point)); outside > kFar) return outside;
  Nearest nearest;
  find_nearest(0, point, nearest);
  const double apart = std::sqrt(nearest.squared);
  if (is_one_shell_ && nearest.facing != 0) return std::copysign(apart, nearest.facing);
  // A point on a face is moved off it, to a side that any ray can tell.
  const double out = way_out(apart < kSameFace ? point + kSkew * 0.01 : point, nearest.point - point);
  if (out == 0) return apart;
  if (is_one_shell_ || out < 1.01 * apart + kSameFace) return -apart;
  // That triangle is buried in another shell. A flat face is no nearer than 1/√3 of the way to it along the best axis.
  double least = out;
  for (const int a : kAxes) {
    for (const double side : {-1, 1}) least = std::min(least, way_out(point + kSkew * 0.01, Vec3::along(a) * side));
  }
  return -std::max(apart, least / std::numbers::sqrt3);
}

}  // namespace phasor::waves3d
