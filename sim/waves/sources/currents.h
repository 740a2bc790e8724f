#pragma once

#include <complex>
#include <vector>

#include "sim/waves/grid/medium.h"

namespace phasor::waves {

// Each step adds the real part of weight × signal to a field.
struct Current {
  Place place;
  std::complex<double> weight;
};

// In vacuum, an amplitude of 1 gives a field of about 1 V/m one wavelength away.
std::vector<Current> point_currents(const Medium& medium, Vec2 center, double frequency);
// The same, broadside, for a current in the plane: electric in Hz, and magnetic in Ez.
std::vector<Current> dipole_currents(const Medium& medium, const Source& source);
std::vector<Current> array_currents(const Medium& medium, const Source& source);
// In vacuum, an amplitude of 1 sends a wave of 1 V/m to each side.
std::vector<Current> line_currents(const Medium& medium, Vec2 from, Vec2 to);

}  // namespace phasor::waves
