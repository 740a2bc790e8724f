#pragma once

#include "sim/waves3d/monitors/samples.h"

namespace phasor::waves3d {

// The field far from a closed box, from the currents on it that would give the same field outside.
class FarFieldSum {
 public:
  // The field times the distance, along rising θ and rising φ.
  struct Wave {
    Complex polar;
    Complex azimuthal;
  };

  // Both must outlive it. The admittance is ηH over E in the background.
  FarFieldSum(std::span<const Patch> patches, std::span<const Complex> amplitudes, double wavenumber,
              double admittance);

  // θ is from z, and φ is from x towards y. It is quickest if directions with the same θ come together.
  Wave toward(double theta, double phi);

 private:
  // A patch's E and H, summed along its higher axis for one slope of the phase.
  struct Folded {
    double slope = NAN;
    std::vector<std::array<Complex, 2>> sums{};
  };

  std::array<Complex, 2> sum(std::size_t number, Vec3 slopes);

  std::span<const Patch> patches_;
  std::span<const Complex> amplitudes_;
  double wavenumber_;
  double admittance_;
  std::vector<Folded> folded_;
};

}  // namespace phasor::waves3d
