#pragma once

#include <complex>

#include "sim/core/vec2.h"

namespace phasor::fractal {

using Complex = std::complex<double>;

inline Complex to_complex(Vec2 point) { return {point.x, point.y}; }
inline Vec2 to_point(Complex z) { return {z.real(), z.imag()}; }

inline Complex whole_power(Complex z, int power) {
  if (power < 2) return power == 1 ? z : 1;
  const Complex root = whole_power(z, power / 2);
  return power % 2 == 0 ? root * root : root * root * z;
}

// A value, and its derivative by whatever is being varied.
struct Jet {
  Complex value;
  Complex slope = 1;
};

// zⁿ + c, again and again from a point of either plane. In the map of c the orbit starts at c itself.
struct PowerOrbit {
  int power = 2;
  bool mandelbrot = false;
  Complex c;

  [[nodiscard]] Jet step(Jet z, Complex pixel) const {
    const Complex lower = whole_power(z.value, power - 1);
    return {lower * z.value + (mandelbrot ? pixel : c), 1.0 * power * lower * z.slope + (mandelbrot ? 1.0 : 0.0)};
  }

  [[nodiscard]] Jet after(Complex pixel, int steps) const {
    Jet z{pixel};
    for (int i = 0; i < steps; ++i) z = step(z, pixel);
    return z;
  }
};

}  // namespace phasor::fractal
