#include "tests/newcomer/exact.h"

#include <algorithm>

#include "sim/core/constants.h"
#include "sim/waves/model/materials/library.h"

namespace phasor::test {

Complex library_permittivity(const std::string& name, double frequency) {
  return std::ranges::find(waves::material_library(), name, &waves::NamedMaterial::name)->permittivity(frequency);
}

// The admittance is carried from the far side to the near one, and the field's ratio across each slab with it.
Shares stack_shares(const std::vector<Slab>& slabs, double wavelength, double sine, bool ez) {
  const auto across = [&](Complex epsilon) { return std::sqrt(epsilon - sine * sine + Complex(0, 1e-300)); };
  const auto admittance = [&](Complex epsilon) { return across(epsilon) / (ez ? 1.0 : epsilon); };
  const auto travel = [&](const Slab& slab) {
    return std::exp(Complex(0, kTwoPi / wavelength) * across(slab.epsilon) * slab.thickness);
  };
  Complex load = admittance(slabs.back().epsilon);
  Complex field = travel(slabs.back());
  for (auto slab = slabs.rbegin() + 1; slab != slabs.rend(); ++slab) {
    const Complex own = admittance(slab->epsilon);
    const Complex face = (own - load) / (own + load);
    const Complex echo = face * travel(*slab) * travel(*slab);
    field *= travel(*slab) * (1.0 + face) / (1.0 + echo);
    load = own * (1.0 - echo) / (1.0 + echo);
  }
  const Complex open = admittance(1);
  const Complex echo = (open - load) / (open + load);
  return {std::norm(echo), std::norm(field * (1.0 + echo)) * admittance(slabs.back().epsilon).real() / open.real()};
}

// Airy's sum. A turned axis adds the same phase to both waves inside, which no power shows.
Shares AnySlab::shares(double wavelength, double sine, bool ez) const {
  const Complex stiffness =
      ez ? 1.0 / mu : std::pow(std::cos(angle), 2) / epsilon[1] + std::pow(std::sin(angle), 2) / epsilon[0];
  const Complex own =
      std::sqrt(stiffness * (ez ? epsilon[0] : mu) - sine * sine / (ez ? mu * mu : epsilon[0] * epsilon[1]));
  const Complex phase = kTwoPi / wavelength * thickness * own / stiffness;
  const Complex ratio = own / std::sqrt(1 - sine * sine);
  const Complex half_turn = Complex(0, 0.5) * std::sin(phase);
  const Complex passed = 1.0 / (std::cos(phase) - half_turn * (ratio + 1.0 / ratio));
  return {std::norm(passed * half_turn * (ratio - 1.0 / ratio)), std::norm(passed)};
}

// Mie's series. Inside, only J′/J is needed, which recurs downward for any complex argument.
Widths rod_widths(Complex epsilon, double radius, double wavelength, bool ez) {
  const double x = kTwoPi * radius / wavelength;
  const int highest = static_cast<int>(x + 4 * std::cbrt(x)) + 6;
  const bool perfect = std::isinf(epsilon.real());
  const Complex index = perfect ? 1 : std::sqrt(epsilon);
  const Complex z = index * x;
  std::vector<Complex> slopes(highest + 1);
  Complex slope;
  for (int m = highest + 30 + static_cast<int>(1.2 * std::abs(z)); m > 0; --m) {
    slope = (m - 1.0) / z - 1.0 / (static_cast<double>(m) / z + slope);
    if (m - 1 <= highest) slopes[m - 1] = slope;
  }
  Widths widths;
  for (int m = 0; m <= highest; ++m) {
    const Complex hankel(std::cyl_bessel_j(m, x), std::cyl_neumann(m, x));
    const Complex rise = m / x * hankel - Complex(std::cyl_bessel_j(m + 1, x), std::cyl_neumann(m + 1, x));
    const Complex inside = perfect ? 0 : slopes[m] * (ez ? index : 1.0 / index);
    const Complex wave =
        perfect && ez ? -hankel.real() / hankel : -(rise.real() - inside * hankel.real()) / (rise - inside * hankel);
    const double weight = (m == 0 ? 1 : 2) * 2 * wavelength / kPi;
    widths.scattered += weight * std::norm(wave);
    widths.absorbed -= weight * (wave.real() + std::norm(wave));
  }
  return widths;
}

}  // namespace phasor::test
