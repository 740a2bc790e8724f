#include "sim/fractal/precision.h"

namespace phasor::fractal {
namespace {

// The narrowest gaps between pixels, as shares of their coordinates.
constexpr double kShownInSingle = 3e-5;
constexpr double kShownInDouble = 1e-13;
constexpr double kCountedInDouble = 1e-6;

// A Julia set's view that passes near 0 is squared there, so its pixels come closer together than they started.
double closest_pixels(const FractalScene& scene, int rows) {
  const double height = scene.height.rounded();
  const double pixel = height / rows;
  if (scene.mandelbrot || scene.formula) return pixel;
  const Vec2 c = scene.c.rounded();
  Vec2 z = scene.center.rounded();
  double stretch = 1;
  double least = 1;
  for (int n = 0; n < 1000 && height * stretch < 1 && length(z) < 2; ++n) {
    stretch *= std::max(2 * length(z) - height * stretch, height * stretch / 4);
    least = std::min(least, stretch);
    z = rotated(z, z) + c;
  }
  // An attracting cycle draws them together too, where it does not matter.
  return pixel * std::max(least, std::min(1.0, height / 4));
}

// Then the pixels share a long way, which perturbation takes only once.
bool is_slow_all_over(const FractalScene& scene) {
  constexpr int kSlow = 2000;
  const auto lasts = [&](Vec2 corner) {
    const Vec2 point = scene.center.rounded() + corner * scene.height.rounded();
    const Vec2 c = scene.mandelbrot ? point : scene.c.rounded();
    Vec2 z = point;
    for (int n = 0; n < kSlow && dot(z, z) < 4; ++n) z = rotated(z, z) + c;
    return dot(z, z) < 4;
  };
  return !scene.formula && !scene.basins && (scene.limit_rises || scene.iterations > kSlow) &&
         std::ranges::all_of(std::array<Vec2, 5>{{{0, 0}, {1, 0.5}, {1, -0.5}, {-1, 0.5}, {-1, -0.5}}}, lasts);
}

}  // namespace

Precision enough_precision(const FractalScene& scene, int rows) {
  const bool fits_float = scene.escape_radius <= kLargestFloatRadius;
  if (scene.sphere) return scene.formula && fits_float ? Precision::single : Precision::full;
  const double gap = closest_pixels(scene, rows) / std::max(1.0, length(scene.center.rounded()));
  if (gap > kShownInSingle && fits_float) return Precision::single;
  if (scene.formula || gap > kShownInSingle) return Precision::full;
  return gap > kShownInDouble && !is_slow_all_over(scene) ? Precision::full : Precision::perturbed;
}

Precision careful_precision(const FractalScene& scene, int rows) {
  return scene.formula || closest_pixels(scene, rows) > kCountedInDouble ? Precision::full : Precision::perturbed;
}

}  // namespace phasor::fractal
