#pragma once

#include <complex>
#include <span>

#include "sim/waves/model/material.h"

namespace phasor::waves {

inline constexpr double kFitTolerance = 1e-3;

// How far an imaginary part may be off: by a share of itself, or by a share of the whole value if that is more.
struct LossTolerance {
  double of_itself = kFitTolerance;
  double of_value = 1e-6;
};

struct Fit {
  Material material;
  // The worst relative error of a value, or of its imaginary part, whose tolerance counts as kFitTolerance.
  double error = 0;
};

// The passive material with the fewest poles whose permittivity() has these values, within kFitTolerance if it can.
// Its epsilon is at least `least_constant`. The values may be any response, in any unit. One frequency is met exactly.
Fit fit_response(std::span<const double> frequencies, std::span<const std::complex<double>> values,
                 double least_constant, LossTolerance loss = {});

}  // namespace phasor::waves
