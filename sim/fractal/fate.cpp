#include "sim/fractal/fate.h"

#include <fmt/format.h>

#include "sim/fractal/deep/exact_orbit.h"
#include "sim/fractal/dynamics/power_map.h"

namespace phasor::fractal {
namespace {

constexpr int kLongestPeriod = 4096;

struct PowerMap {
  int power;
  Vec2 c;

  Vec2 operator()(Vec2 z) const { return to_point(whole_power(to_complex(z), power)) + c; }
  [[nodiscard]] double stretch(Vec2 z) const { return power * length(to_point(whole_power(to_complex(z), power - 1))); }
};

struct Loop {
  int period = 0;
  double multiplier = 1;
};

Loop loop_through(const PowerMap& map, Vec2 first, int longest) {
  Loop cycle;
  Vec2 z = first;
  while (++cycle.period <= longest) {
    cycle.multiplier *= map.stretch(z);
    z = map(z);
    if (length(z - first) < 1e-10) return cycle;
  }
  return {};
}

// Of z² + c, where doubles have lost track of the orbit.
Fate exact_fate(const RealPoint& c, int iterations) {
  constexpr int kBits = 1024;
  ExactOrbit exact({}, c, kBits);
  std::vector<Vec2> orbit;
  for (double lost_bits = 0; std::ssize(orbit) < iterations && lost_bits < kBits - 64;) {
    exact.step();
    const Vec2 z = orbit.emplace_back(exact.value().real(), exact.value().imaginary());
    if (dot(z, z) > 4 + 1e-9) return {Fate::Kind::escapes, static_cast<int>(orbit.size())};
    lost_bits = std::max(0.0, lost_bits + std::log2(2 * length(z)));
  }
  const auto count = static_cast<int>(orbit.size());
  const auto same = [](Vec2 a, Vec2 b) { return length(a - b) <= 1e-10 * length(a); };
  double multiplier_bits = 0;
  for (int period = 1; 2 * period <= count; ++period) {
    multiplier_bits += std::log2(2 * length(orbit[count - period]));
    if (multiplier_bits < -0.01 && std::equal(orbit.rbegin(), orbit.rbegin() + period, orbit.rbegin() + period, same))
      return {Fate::Kind::attracted, count, period};
  }
  return {.iterations = count};
}

}  // namespace

Fate fate_of_zero(int power, const RealPoint& c, int iterations) {
  const PowerMap map{power, c.rounded()};
  const bool exact = mpfr_integer_p(c.x.get()) != 0 && mpfr_integer_p(c.y.get()) != 0;
  const double bound = std::max(4.0, dot(map.c, map.c));  // of |z|², past which it only grows
  Vec2 z;
  double error = 0;  // that rounding can have made
  for (int n = 1; n <= iterations; ++n) {
    if (!exact) error = error * map.stretch(z) + 1e-16;
    if (error > 0.1) return power == 2 ? exact_fate(c, std::min(iterations, 5000)) : Fate{.iterations = n};
    z = map(z);
    if (dot(z, z) > bound + 8 * error) return {Fate::Kind::escapes, n};
  }
  const Loop cycle = loop_through(map, z, std::min(kLongestPeriod, iterations));
  if (cycle.period == 0) return {.iterations = iterations};
  // A neutral cycle also draws the orbit in, but too slowly to tell it from a narrow escape.
  if (std::pow(cycle.multiplier, 1.0 * iterations / cycle.period) < 1e-11)
    return {Fate::Kind::attracted, iterations, cycle.period};
  if (exact) return {Fate::Kind::lands, iterations, cycle.period};
  return {.iterations = iterations};
}

std::string describe(const Fate& fate) {
  const std::string cycle =
      fate.period == 1 ? "fixed point (period 1)" : fmt::format("cycle of period {}", fate.period);
  switch (fate.kind) {
    case Fate::Kind::escapes:
      return fmt::format("The Julia set is dust: the orbit of 0 escapes after {} iterations.", fate.iterations);
    case Fate::Kind::attracted:
      return fmt::format("The Julia set is connected: the orbit of 0 settles on an attracting {}.", cycle);
    case Fate::Kind::lands:
      return fmt::format("The Julia set is connected, with no inside: the orbit of 0 lands on a repelling {}.", cycle);
    default:
      return fmt::format("Connected or dust is undecided after {} iterations: 0 has neither escaped nor settled.",
                         fate.iterations);
  }
}

Orbit orbit_of(const FractalScene& scene, const RealPoint& place, int iterations) {
  const RealPoint& c = scene.mandelbrot ? place : scene.c;
  const RealPoint start = scene.mandelbrot ? RealPoint{} : place;
  const Vec2 rounded_c = c.rounded();
  ExactOrbit exact(start, c, bits_for(scene.height, scene.mandelbrot));
  Orbit orbit{{scene.formula && scene.mandelbrot ? scene.formula->first(rounded_c) : start.rounded()}};
  while (!orbit.escaped && std::ssize(orbit.points) <= iterations) {
    if (scene.formula) {
      orbit.points.push_back(scene.formula->next(orbit.points.back(), rounded_c));
    } else {
      exact.step();
      orbit.points.push_back({exact.value().real(), exact.value().imaginary()});
    }
    orbit.escaped = !(length(orbit.points.back()) <= scene.escape_radius);
  }
  return orbit;
}

}  // namespace phasor::fractal
