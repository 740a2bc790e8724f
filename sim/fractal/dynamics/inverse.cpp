#include "sim/fractal/dynamics/inverse.h"

#include <cstdint>
#include <cstdlib>

#include "sim/core/constants.h"
#include "sim/fractal/dynamics/power_map.h"

namespace phasor::fractal {

// The Julia set attracts under the inverse map. Nearly all preimages crowd its tips, so a branch is dropped where its
// square of a grid has had enough of them.
std::vector<Vec2> inverse_iteration(const FractalScene& scene, double spacing) {
  constexpr int kMostSide = 3000;
  constexpr std::uint8_t kUsualVisits = 6;
  constexpr int kStepsToTheSet = 200;
  const int power = scene.power();
  if (power == 0) return {};
  const Complex c = to_complex(scene.c.rounded());
  const double reach = 1.01 + std::pow(std::abs(c), 1.0 / power);
  const int side = static_cast<int>(std::clamp(2 * reach / spacing, 2.0, 1.0 * kMostSide));
  const auto root_of = [&](Complex z) { return power == 2 ? std::sqrt(z - c) : std::pow(z - c, 1.0 / power); };
  const auto index = [&](double place) {
    return static_cast<std::size_t>(std::clamp((place / reach + 1) / 2 * side, 0.0, side - 1.0));
  };
  const Complex turn = std::polar(1.0, kTwoPi / power);
  std::vector<Complex> open{2 * reach};
  for (int i = 0; i < kStepsToTheSet; ++i) open[0] = root_of(open[0]) * (i % 3 == 0 ? turn : 1.0);

  std::vector<std::uint8_t> visits_left(static_cast<std::size_t>(side) * side, kUsualVisits);
  const auto square_of = [&](Complex z) { return index(z.imag()) * side + index(z.real()); };
  // The root spreads out what lies beside c, so the squares along its orbit need many more.
  Complex critical = c;
  for (int n = 0; n < 24 && std::abs(critical) < reach; ++n, critical = whole_power(critical, power) + c) {
    for (int i = 0; i < 81; ++i) {
      const std::div_t place = std::div(i, 9);
      visits_left[square_of(critical + Complex(place.rem - 4, place.quot - 4) * (2 * reach / side))] = 255;
    }
  }
  std::vector<bool> drawn(visits_left.size());
  std::vector<Vec2> points;
  while (!open.empty()) {
    Complex z = root_of(open.back());
    open.pop_back();
    for (int branch = 0; branch < power; ++branch, z *= turn) {
      const std::size_t square = square_of(z);
      if (visits_left[square] == 0) continue;
      --visits_left[square];
      if (!drawn[square]) points.push_back(to_point(z));
      drawn[square] = true;
      open.push_back(z);
    }
  }
  return points;
}

}  // namespace phasor::fractal
