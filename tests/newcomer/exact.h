#pragma once

#include <array>
#include <complex>
#include <string>
#include <vector>

// Closed forms for lossy materials, written apart from the product's own theory.
namespace phasor::test {

using Complex = std::complex<double>;

// From the library's data, and not from the poles that a scene fits to it.
Complex library_permittivity(const std::string& name, double frequency);

struct Slab {
  Complex epsilon;
  double thickness = 0;
};
struct Shares {
  double reflected = 0;
  double passed = 0;
};
// Of a wave from vacuum. The last slab is endless, and what passes is taken at its `thickness` into it.
Shares stack_shares(const std::vector<Slab>& slabs, double wavelength, double sine, bool ez);

// Of one slab in vacuum. In Hz, its first axis is turned by `angle`, in radians.
struct AnySlab {
  std::array<Complex, 2> epsilon;
  Complex mu = 1;
  double angle = 0;
  double thickness = 0;

  [[nodiscard]] Shares shares(double wavelength, double sine, bool ez) const;
};

struct Widths {
  double scattered = 0;
  double absorbed = 0;
};
// Of a rod, against a medium of ε = 1. An infinite ε is a perfect conductor.
Widths rod_widths(Complex epsilon, double radius, double wavelength, bool ez);

}  // namespace phasor::test
