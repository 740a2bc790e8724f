#include "sim/fractal/attractors.h"

#include <numeric>
#include <tuple>

#include "sim/core/constants.h"
#include "sim/fractal/dynamics/power_map.h"

namespace phasor::fractal {
namespace {

constexpr int kLongestWalk = 4096;

bool is_same_point(Vec2 a, Vec2 b) { return length(a - b) < Attractors::kSamePoint * (1 + length(a)); }

// Rounding can make two pixels name different points of one cycle.
bool passes(const Formula& map, Vec2 c, const Attractor& known, Vec2 point) {
  Vec2 z = known.point;
  for (int n = 1; n < std::min(known.period, kLongestWalk) && !is_same_point(z, point); ++n) z = map.next(z, c);
  return is_same_point(z, point);
}

// A pixel keeps only a float's digits. Newton's method on fᵖ(z) − z brings back the rest.
Vec2 polished(const Formula& map, Vec2 c, const Attractor& rough) {
  Complex best = to_complex(rough.point);
  for (int round = 0; round < 3 && rough.period <= kLongestWalk; ++round) {
    Vec2 z = to_point(best);
    Vec2 slope{1, 0};
    for (int n = 0; n < rough.period; ++n, z = map.next(z, c)) slope = rotated(slope, map.slope(z, c));
    best -= (to_complex(z) - best) / (to_complex(slope) - 1.0);
  }
  return length(to_point(best) - rough.point) < 1e-6 * (1 + length(rough.point)) ? to_point(best) : rough.point;
}

}  // namespace

Attractors::Attractors(const FractalScene& scene, std::span<const Cycle> cycles) {
  const Formula map = scene.formula.value_or(Formula("z^2 + c", {}));
  const Vec2 c = scene.c.rounded();
  const bool by_period = scene.mandelbrot || !scene.formula;  // z² + c has only one
  if (!scene.mandelbrot) {
    for (const Vec2 root : scene.roots) all_.push_back({1, root});
  }
  const std::size_t given = all_.size();
  std::map<std::tuple<int, float, float>, int> seen;
  indices_.reserve(cycles.size());
  for (const Cycle& cycle : cycles) {
    int& index = indices_.emplace_back(-1);
    if (cycle.period == 0) continue;
    const Attractor found{cycle.period, {cycle.x, cycle.y}};
    const float fineness = by_period ? 0 : 1e5F;
    const auto [entry, is_new] =
        seen.try_emplace({cycle.period, std::round(cycle.x * fineness), std::round(cycle.y * fineness)});
    if (is_new) {
      const auto known = std::ranges::find_if(all_, [&](const Attractor& each) {
        return each.period == found.period && passes(map, c, each, found.point);
      });
      entry->second = static_cast<int>(known - all_.begin());
      if (known == all_.end()) all_.push_back({found.period, scene.mandelbrot ? found.point : polished(map, c, found)});
    }
    index = entry->second;
  }
  sort(given);
}

void Attractors::sort(std::size_t first) {
  std::vector<int> order(all_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(std::span(order).subspan(first), {}, [&](int index) {
    const Attractor& each = all_[index];
    // From just under the real axis, so that rounding cannot send a real point to the end.
    const double angle = std::fmod(angle_of(each.point) + kTwoPi + 0.01, kTwoPi);
    return std::tuple(each.period, std::round(2 * std::log2(0.3 + length(each.point))), angle);
  });
  std::vector<Attractor> sorted;
  std::vector<int> moved(all_.size());
  for (const int index : order) {
    moved[index] = static_cast<int>(sorted.size());
    sorted.push_back(all_[index]);
  }
  all_ = std::move(sorted);
  for (int& index : indices_) index = index < 0 ? index : moved[index];
}

}  // namespace phasor::fractal
