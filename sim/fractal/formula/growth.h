#pragma once

#include <span>

namespace phasor::fractal {

// One step of a formula in postfix order, with only what bounds its size.
struct PowerTerm {
  enum class Kind { z, c, number, sum, product, quotient, power, same_size, function };

  Kind kind = Kind::number;
  double value = 0;  // a number's size, or a whole power

  bool operator==(const PowerTerm&) const = default;
};

// What a formula does to a large z.
struct Growth {
  int degree = 0;              // or 0 if it is no ratio of polynomials
  bool never_returns = false;  // proved: |f(z)| ≥ |z| past the radius
};

Growth growth_of(std::span<const PowerTerm> terms, double radius, double smallest_c, double largest_c);

}  // namespace phasor::fractal
