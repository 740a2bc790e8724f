#include "sim/fractal/scene.h"

#include "sim/core/constants.h"

namespace phasor::fractal {
namespace {

// For a formula such as the Burning Ship's, whose growth has no simple bound.
bool doubles_all_round(const Formula& formula, double radius, Vec2 c) {
  constexpr int kAngles = 48;
  for (int i = 0; i < 3 * kAngles; ++i) {
    const Vec2 z = direction(kTwoPi * i / kAngles) * radius * (i < kAngles ? 1 : (i < 2 * kAngles ? 2 : 30));
    if (length(formula.next(z, c)) < 2 * length(z)) return false;
  }
  return true;
}

// True of exp z, which takes half of all large values back to small ones. Then only a vast one has surely escaped.
bool falls_back(const Formula& formula) {
  constexpr int kAngles = 16;
  int small = 0;
  int vast = 0;
  for (int i = 0; i < kAngles; ++i) {
    const double size = length(formula.next(direction(kTwoPi * (i + 0.5) / kAngles) * 200, {0.31, 0.17}));
    small += size < 1e8 ? 1 : 0;
    vast += size < 1e12 ? 0 : 1;
  }
  return small > 0 && vast > 0;
}

}  // namespace

Real FractalScene::smallest_height() const { return Real::parse(formula ? "1e-12" : "1e-5000").value_or(0); }

int first_limit(const Real& height) { return 1000 + static_cast<int>(250 * std::max(0.0, (Real(3) / height).log2())); }

double automatic_escape_radius(const FractalScene& scene) {
  const double largest_c =
      scene.mandelbrot ? length(scene.center.rounded()) + 2 * scene.height.rounded() : length(scene.c.rounded());
  // Where c multiplies the formula, the pixels next to c = 0 need the largest radius.
  const double smallest_c = scene.mandelbrot ? 1e-3 * std::min(1.0, largest_c) : largest_c;
  const std::optional<Formula>& formula = scene.formula;
  if (formula && formula->is_transcendental()) return falls_back(*formula) ? kLargestEscapeRadius : kLargestFloatRadius;
  const int degree = formula ? formula->growth(kUsualEscapeRadius, smallest_c, largest_c).degree : 2;
  const auto is_final = [&](double radius) {
    if (!formula) return quadratic_never_returns(radius, largest_c);
    if (degree > 0) return formula->growth(radius, smallest_c, largest_c).never_returns;
    return doubles_all_round(*formula, radius, scene.mandelbrot ? direction(1) * largest_c : scene.c.rounded());
  };
  double radius = kUsualEscapeRadius;
  while (radius < kLargestFloatRadius && !is_final(radius)) radius *= 2;
  return std::min(radius, kLargestFloatRadius);
}

}  // namespace phasor::fractal
