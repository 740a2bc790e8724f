#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/fractal/scene.h"

// The field lines that come in from infinity to the Julia set of zⁿ + c, or to its map of c.
namespace phasor::fractal {

inline constexpr int kHighestRayPower = 16;

// A fraction of a turn in its lowest terms, from 0 up to 1.
struct Angle {
  static constexpr std::int64_t kLargestDenominator = 100'000'000'000'000'000;

  std::int64_t numerator = 0;
  std::int64_t denominator = 1;

  static Angle of(std::int64_t top, std::int64_t bottom);
  // The simplest fraction that rounds to it.
  static Angle nearest(double turns);

  bool operator==(const Angle&) const = default;
  [[nodiscard]] Angle times(int factor) const { return {numerator * factor % denominator, denominator}; }
  [[nodiscard]] std::string text() const;
};

struct Ray {
  Angle angle;
  std::vector<Vec2> points;     // from far out
  std::optional<Vec2> lands{};  // if that could be found
  // Of the angle as it is multiplied by n. The period is 0 if the two come to more than 64.
  int preperiod = 0;
  int period = 0;
};

// In the scene's own plane. It has no points unless the map is zⁿ + c, with n up to kHighestRayPower.
Ray trace_ray(const FractalScene& scene, Angle angle);

}  // namespace phasor::fractal
