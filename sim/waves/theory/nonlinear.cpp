#include <algorithm>

#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

namespace phasor::waves {

// The mode is carried from the middle to a face, through the gain that it leaves unsaturated. Newton's method finds the
// strength and the frequency at which it only leaves there.
std::pair<double, double> SlabLaser::output() const {
  constexpr int kSteps = 600;
  const double half_waves = std::round(2 * index * thickness * frequency / kLightSpeed);
  const bool even = std::fmod(half_waves, 2) == 0;
  Complex field;
  const auto miss = [&](double power, double f) {
    const double step = kPi * f * thickness / kLightSpeed / kSteps;  // in radians of the wave outside
    const Complex line = -strength * frequency * width / Complex(frequency * frequency - f * f, -width * f);
    Complex slope = even ? 0 : index;
    field = even ? 1 : 0;
    for (int i = 0; i < kSteps; ++i) {
      field += step / 2 * slope;
      slope -= step * field * (index * index + line / (1 + power * std::norm(field)));
      field += step / 2 * slope;
    }
    return slope / field - Complex(0, 1);
  };
  double power = 1;
  double f = half_waves * kLightSpeed / (2 * index * thickness);
  for (int round = 0; round < 30; ++round) {
    const Complex now = miss(power, f);
    const Complex by_power = (miss(power + 1e-6, f) - now) / 1e-6;
    const Complex by_frequency = (miss(power, f * (1 + 1e-8)) - now) / (1e-8 * f);
    const double determinant = (std::conj(by_power) * by_frequency).imag();
    power = std::clamp(power - (std::conj(now) * by_frequency).imag() / determinant, power / 4 - 0.1, 4 * power + 1);
    f -= (std::conj(by_power) * now).imag() / determinant;
  }
  miss(power, f);
  return {std::sqrt(std::max(0.0, power)) * std::abs(field), f};
}

}  // namespace phasor::waves
