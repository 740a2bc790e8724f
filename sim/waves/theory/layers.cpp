#include <complex>

#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

namespace phasor::waves {
namespace {}  // namespace

// The transfer matrix, as a recurrence for the reflection from the last face back to the first. In that form a thick
// evanescent layer cannot overflow.
double reflectance(std::span<const Layer> layers, double wavelength, double incidence, bool ez) {
  const double along = layers.front().index * std::sin(incidence);
  const auto across = [&](Layer layer) { return std::sqrt(Complex(layer.index * layer.index - along * along)); };
  const auto admittance = [&](Layer layer) { return across(layer) / (ez ? 1 : layer.index * layer.index); };
  Complex reflection;
  for (std::size_t i = layers.size() - 1; i > 0; --i) {
    const Complex before = admittance(layers[i - 1]);
    const Complex face = (before - admittance(layers[i])) / (before + admittance(layers[i]));
    const Complex echo =
        reflection * std::exp(Complex(0, 2 * kTwoPi) * across(layers[i]) * layers[i].thickness / wavelength);
    reflection = (face + echo) / (1.0 + face * echo);
  }
  return std::norm(reflection);
}

// κ·width = order·π + 2·atan(γ/κ), with γ/κ scaled by the ratio of ε in Hz.
double slab_mode(Layer core, double cladding, double wavelength, double order, bool ez) {
  const auto excess = [&](double index) {
    const double inside = std::sqrt(core.index * core.index - index * index);
    const double outside =
        std::sqrt(index * index - cladding * cladding) * (ez ? 1 : std::pow(core.index / cladding, 2));
    return kTwoPi * inside * core.thickness / wavelength - order * kPi - 2 * std::atan2(outside, inside);
  };
  if (!(excess(cladding) > 0 && order >= 0)) return NAN;
  double low = cladding;
  double high = core.index;
  for (int round = 0; round < 50; ++round) (excess((low + high) / 2) > 0 ? low : high) = (low + high) / 2;
  return low;
}

// The pair has an even and an odd mode, which beat. Each solves κw = atan(r) + atan(r·t), where r = γ/κ, weighted in
// Hz, and t is the tanh or the coth of γ·gap/2.
double coupling_length(Layer core, double cladding, double gap, double wavelength, bool ez) {
  const double k = kTwoPi / wavelength;
  const auto index_of = [&](double power) {
    double low = cladding;
    double high = core.index;
    for (int halving = 0; halving < 60; ++halving) {
      const double index = (low + high) / 2;
      const double inside = k * std::sqrt(core.index * core.index - index * index);
      const double outside = k * std::sqrt(index * index - cladding * cladding);
      const double ratio = outside / inside * (ez ? 1 : std::pow(core.index / cladding, 2));
      const double turn = std::atan(ratio) + std::atan(ratio * std::pow(std::tanh(outside * gap / 2), power));
      (inside * core.thickness > turn ? low : high) = index;
    }
    return low > cladding ? low : NAN;
  };
  return wavelength / (2 * (index_of(1) - index_of(-1)));
}

}  // namespace phasor::waves
