#include "sim/fractal/dynamics/rays.h"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "sim/core/constants.h"
#include "sim/fractal/dynamics/power_map.h"

namespace phasor::fractal {
namespace {

constexpr int kLongestAngleOrbit = 64;
constexpr int kNewtonRounds = 60;

void find_period(int power, Ray& ray) {
  std::vector<Angle> orbit{ray.angle};
  while (std::ssize(orbit) <= kLongestAngleOrbit) {
    const Angle next = orbit.back().times(power);
    if (const auto seen = std::ranges::find(orbit, next); seen != orbit.end()) {
      ray.preperiod = static_cast<int>(seen - orbit.begin());
      ray.period = static_cast<int>(orbit.end() - seen);
      return;
    }
    orbit.push_back(next);
  }
}

// Far out, the point's `depth`th image has the ray's own radius and angle, each raised or multiplied so many times.
std::optional<Complex> point_with_image(const PowerOrbit& orbit, Complex guess, int depth, Complex image) {
  for (int round = 0; round < kNewtonRounds; ++round) {
    const Jet z = orbit.after(guess, depth);
    const Complex miss = std::log(z.value / image);
    guess -= miss * z.value / z.slope;
    if (!std::isfinite(std::abs(guess))) break;
    if (std::abs(miss) < 0.02) return guess;
  }
  return std::nullopt;
}

// Returns how many iterations deep it got.
int follow(const PowerOrbit& orbit, Ray& ray) {
  // Near a parabolic point a ray creeps, and must come close enough to tell which one it is.
  const int deepest = std::min(150 + 40 * ray.period + ray.preperiod, 1200);
  const double inner = std::log(100 + 100 * std::pow(std::abs(orbit.c), 1.0 / orbit.power));
  Angle angle = ray.angle;
  const auto turn = [&] {
    return kTwoPi * static_cast<double>(angle.numerator) / static_cast<double>(angle.denominator);
  };
  Complex point = std::polar(std::exp(inner * orbit.power), turn());
  for (int depth = 0; depth < deepest; ++depth, angle = angle.times(orbit.power)) {
    const int steps = orbit.power * (depth < 16 ? 8 : 2);
    for (int step = 1; step <= steps; ++step) {
      const double radius = std::exp(inner * std::pow(orbit.power, 1 - 1.0 * step / steps));
      const std::optional<Complex> next = point_with_image(orbit, point, depth, std::polar(radius, turn()));
      if (!next || std::abs(*next - point) < 1e-14 * std::abs(point)) return depth;
      point = *next;
      ray.points.push_back(to_point(point));
    }
  }
  return deepest;
}

// The point whose orbit repeats with that period after so many steps.
std::optional<Complex> repeating_point(const PowerOrbit& orbit, Complex guess, int preperiod, int period) {
  double moved = HUGE_VAL;
  for (int round = 0; round < kNewtonRounds && moved > 1e-15; ++round) {
    const Jet first = orbit.after(guess, preperiod);
    const Jet last = orbit.after(guess, preperiod + period);
    const Complex step = last.value == first.value ? 0 : (last.value - first.value) / (last.slope - first.slope);
    guess -= step;
    moved = std::abs(step);
  }
  return moved < 1e-7 ? std::optional(guess) : std::nullopt;
}

// fᵖ(z), with its derivatives by z and c.
struct Return {
  Complex value;
  Complex by_z = 1;
  Complex by_c = 0;
  Complex by_zz = 0;
  Complex by_zc = 0;

  Return(int power, Complex z, Complex c, int period) : value(z) {
    for (int i = 0; i < period; ++i) {
      const Complex lowest = whole_power(value, power - 2);
      const Complex first = 1.0 * power * lowest * value;
      const Complex second = 1.0 * power * (power - 1) * lowest;
      by_zc = second * by_z * by_c + first * by_zc;
      by_zz = second * by_z * by_z + first * by_zz;
      by_c = first * by_c + 1.0;
      by_z *= first;
      value = lowest * value * value + c;
    }
  }
};

// The c at which a cycle of that period has a multiplier that `turns` rounds bring back to 1.
std::optional<Complex> parabolic_point(int power, Complex c, int depth, int period, int turns) {
  // The orbit of c lingers by that cycle before it escapes.
  Complex z = c;
  Complex later = c;
  double least = HUGE_VAL;
  for (int i = 0; i + period * turns < depth; i += period * turns) {
    if (const double move = std::abs(Return(power, later, c, period).value - later); move < least) {
      least = move;
      z = later;
    }
    later = Return(power, later, c, period * turns).value;
  }
  const auto share = static_cast<int>(std::lround(std::arg(Return(power, z, c, period).by_z) / kTwoPi * turns));
  if (std::gcd(share, turns) != 1) return std::nullopt;
  const Complex multiplier = std::polar(1.0, kTwoPi * share / turns);
  for (int round = 0; round < kNewtonRounds; ++round) {
    const Return back(power, z, c, period);
    const Complex determinant = (back.by_z - 1.0) * back.by_zc - back.by_c * back.by_zz;
    const Complex moved = back.value - z;
    const Complex turned = back.by_z - multiplier;
    const Complex step = ((back.by_z - 1.0) * turned - back.by_zz * moved) / determinant;
    z -= (back.by_zc * moved - back.by_c * turned) / determinant;
    c -= step;
    if (std::abs(step) < 1e-14 && round > 0) return c;
  }
  return std::nullopt;
}

// Several rays of one period may land on a cycle of a shorter one. Only its own period gives that a simple root.
std::optional<Vec2> landing_point(const PowerOrbit& orbit, const Ray& ray, int depth) {
  const Complex end = to_complex(ray.points.back());
  const double last_stretch = std::abs(end - to_complex(ray.points[ray.points.size() * 2 / 3]));
  std::optional<Complex> best;
  for (int period = 1; period <= ray.period; ++period) {
    if (ray.period % period != 0) continue;
    const std::optional<Complex> point = orbit.mandelbrot && ray.preperiod == 0
                                             ? parabolic_point(orbit.power, end, depth, period, ray.period / period)
                                             : repeating_point(orbit, end, ray.preperiod, period);
    const double reach = best ? std::abs(*best - end) * 0.99 - 1e-9 : 30 * last_stretch + 1e-7;
    if (point && std::abs(*point - end) < reach) best = point;
  }
  if (!best && last_stretch < 1e-8) best = end;
  return best ? std::optional(to_point(*best)) : std::nullopt;
}

}  // namespace

Angle Angle::of(std::int64_t top, std::int64_t bottom) {
  const std::int64_t common = std::gcd(top, bottom);
  return {(top % bottom + bottom) % bottom / common, bottom / common};
}

// By its continued fraction.
Angle Angle::nearest(double turns) {
  constexpr std::int64_t kLargest = 1'000'000'000'000;
  const double wanted = turns - std::floor(turns);
  Angle before{1, 0};
  Angle now{0, 1};
  double rest = wanted;
  while (std::abs(static_cast<double>(now.numerator) / static_cast<double>(now.denominator) - wanted) > 1e-15) {
    const double whole = std::floor(1 / rest);
    if (!(whole * static_cast<double>(now.denominator) < kLargest)) break;
    rest = 1 / rest - whole;
    const auto count = static_cast<std::int64_t>(whole);
    before =
        std::exchange(now, {count * now.numerator + before.numerator, count * now.denominator + before.denominator});
  }
  return of(now.numerator, now.denominator);
}

std::string Angle::text() const { return numerator == 0 ? "0" : fmt::format("{}/{}", numerator, denominator); }

Ray trace_ray(const FractalScene& scene, Angle angle) {
  Ray ray{.angle = angle, .points = {}};
  if (scene.power() < 2 || scene.power() > kHighestRayPower) return ray;
  const PowerOrbit orbit{scene.power(), scene.mandelbrot, scene.mandelbrot ? 0 : to_complex(scene.c.rounded())};
  find_period(orbit.power, ray);
  const int depth = follow(orbit, ray);
  if (!ray.points.empty()) ray.lands = landing_point(orbit, ray, depth);
  return ray;
}

}  // namespace phasor::fractal
