#pragma once

#include <cmath>

namespace phasor::waves {

// Light as the eye has it: CIE 1931's X, Y and Z, which add as intensities do.
struct Glow {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Glow&) const = default;
  Glow operator+(Glow other) const { return {x + other.x, y + other.y, z + other.z}; }
  Glow operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
};

inline bool is_visible(double wavelength) { return wavelength > 380e-9 && wavelength < 780e-9; }

// Of a unit of power, by Wyman, Sloan and Shirley's fit of lopsided Gaussians (2013). Its tails stray in hue, so past
// either end the light only fades.
inline Glow glow_of(double wavelength) {
  if (!is_visible(wavelength)) return {};
  const double nanometres = std::fmin(std::fmax(1e9 * wavelength, 405), 650);
  const auto lobe = [&](double middle, double below, double above) {
    return std::exp(-std::pow((nanometres - middle) / (nanometres < middle ? below : above), 2) / 2);
  };
  const Glow glow{1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) - 0.065 * lobe(501.1, 20.4, 26.2),
                  0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
                  1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8)};
  return glow * std::exp(-std::abs(1e9 * wavelength - nanometres) / 16);
}

}  // namespace phasor::waves
