#include "sim/fractal/travel.h"

#include "sim/core/constants.h"

namespace phasor::fractal {
namespace {

Vec2 along(const std::vector<Vec2>& points, double share) {
  double total = 0;
  for (std::size_t i = 1; i < points.size(); ++i) total += length(points[i] - points[i - 1]);
  double left = share * total;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 leg = points[i] - points[i - 1];
    if (left < length(leg)) return points[i - 1] + normalized(leg) * left;
    left -= length(leg);
  }
  return points.empty() ? Vec2{} : points.back();
}

}  // namespace

Vec2 Travel::at(double laps) const {
  if (path == Path::drawn) return along(points, 2 * std::abs(laps - std::round(laps)));
  if (path == Path::circle) return center + direction(kTwoPi * laps) * radius;
  // z² + c has a fixed point of derivative λ at z = λ/2, so c = z − z².
  const Vec2 z = direction(kTwoPi * laps) * (multiplier / 2);
  return z - rotated(z, z);
}

double Travel::nearest_to(Vec2 c) const {
  constexpr double kTries = 2048;
  double best = 0;
  double least = HUGE_VAL;
  for (int i = 0; i < kTries; ++i) {
    const double distance = length(at(i / kTries) - c);
    if (distance < least) best = i / kTries;
    least = std::min(least, distance);
  }
  return best;
}

}  // namespace phasor::fractal
