#pragma once

#include <optional>

#include "sim/fractal/formula/formula.h"
#include "sim/fractal/job.h"
#include "sim/fractal/real.h"
#include "sim/fractal/sphere.h"

namespace phasor::fractal {

inline constexpr int kMostIterations = 1'000'000'000;
inline constexpr double kUsualEscapeRadius = 31.62;
inline constexpr double kLargestFloatRadius = 1e18;    // a float holds its square
inline constexpr double kLargestEscapeRadius = 1e150;  // and a double this one's
inline constexpr double kLargestHeight = 1e6;
inline constexpr double kLargestCoordinate = 1e6;

// A view of z ← z² + c, or of another formula.
struct FractalScene {
  bool mandelbrot = false;  // if so, each pixel is a value of c and z starts at 0, or where the formula says
  RealPoint c{};
  RealPoint center{};
  Real height = 3;
  int iterations = 0;
  bool limit_rises = false;  // from `iterations`, for as long as that changes the picture
  double escape_radius = 0;
  std::optional<Formula> formula{};
  std::vector<Vec2> roots{};  // if the formula is Newton's method for them
  Trap trap = Trap::none;
  bool basins = false;             // a picture also finds which cycle each orbit settles on, and how fast
  std::optional<Sphere> sphere{};  // in place of the plane's centre and height

  bool operator==(const FractalScene&) const = default;

  // n if the map is zⁿ + c, and otherwise 0.
  [[nodiscard]] int power() const { return formula ? formula->power() : 2; }
  [[nodiscard]] bool uses_c() const { return !formula || formula->uses_c(); }
  // Where the zoom ends. A formula has no perturbation, so doubles must tell its pixels apart.
  [[nodiscard]] Real smallest_height() const;
};

// Where the limit starts in a scene that names none: deeper views need more.
int first_limit(const Real& height);
// True if no orbit of z² + c comes back from past the radius: |z² + c| ≥ |z|² − |c| ≥ |z|.
inline bool quadratic_never_returns(double radius, double largest_c) { return radius * (radius - 1) >= largest_c; }
// For a scene that names no radius: one from past which no orbit returns, or else a vast one.
double automatic_escape_radius(const FractalScene& scene);

// The whole of a picture, sampled `jitter` pixels away from each pixel's centre. It has no outputs yet.
Job make_job(const FractalScene& scene, int width, int height, Vec2 jitter = {});

}  // namespace phasor::fractal
