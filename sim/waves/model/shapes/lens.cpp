#include "sim/waves/model/shapes/lens.h"

#include <algorithm>

namespace phasor::waves {
namespace {

// From a face that looks towards +x, whose vertex is at the origin. Past its centre, a circle goes on as a band.
double face_distance(Vec2 point, double radius) {
  if (std::isinf(radius)) return point.x;
  const double along = std::max(0.0, (radius > 0 ? 1 : -1) * (point.x + radius));
  return radius > 0 ? length({along, point.y}) - radius : -radius - length({along, point.y});
}

}  // namespace

double Lens::thickness() const {
  constexpr double kThinnestWaist = 0.03;  // of its height
  if (depth > 0) return std::max(depth, both_bulges());
  return both_bulges() > 0 && std::min(front, back) > 0 ? both_bulges()
                                                        : std::max(both_bulges(), kThinnestWaist * height);
}

double Lens::distance(Vec2 point) const {
  const double half = thickness() / 2;
  const double faces =
      std::max(face_distance({-point.x - half, point.y}, front), face_distance({point.x - half, point.y}, back));
  if (std::min(front, back) > 0 && 2 * half <= both_bulges()) return faces;
  const double reach = half - std::min(0.0, bulge(point.x < 0 ? front : back, height / 2));
  return std::max({faces, std::abs(point.y) - height / 2, std::abs(point.x) - reach});
}

std::vector<Loop> Lens::outline() const {
  Loop loop;
  for (const auto& [radius, side] : {std::pair(back, 1.0), {front, -1.0}}) {
    const double rim = std::asin(std::min(1.0, height / 2 / std::abs(radius)));
    for (int i = 0; i <= kArcSegments; ++i) {
      const double share = 2.0 * i / kArcSegments - 1;
      const double y = rim > 0 ? std::abs(radius) * std::sin(share * rim) : share * height / 2;
      const Vec2 point = Vec2{thickness() / 2 - bulge(radius, y), y} * side;
      if (loop.empty() || std::min(length(point - loop.back()), length(point - loop.front())) > 1e-9 * height)
        loop.push_back(point);
    }
  }
  return {loop};
}

// The power grows with the curvature, up to a face that is half a circle.
std::optional<Lens> Lens::ground(double index) const {
  const double sign = (index > 1) == (focal_length > 0) ? 1 : -1;
  const auto with = [&](double curvature) {
    return Lens{height, sign / curvature, sign / curvature, depth, focal_length};
  };
  const auto is_enough = [&](double curvature) { return with(curvature).power(index) * focal_length >= 1; };
  double low = 0;
  double high = 2 / height;
  if (!is_enough(high)) return std::nullopt;
  for (int halving = 0; halving < 60; ++halving) (is_enough((low + high) / 2) ? high : low) = (low + high) / 2;
  return with(high);
}

}  // namespace phasor::waves
