#include "sim/waves/material.h"

#include "sim/core/constants.h"

namespace phasor::waves {

std::complex<double> Material::permittivity(double frequency) const {
  std::complex<double> total(epsilon, conductivity / (kTwoPi * frequency * kVacuumPermittivity));
  for (const Pole& pole : poles) {
    total += pole.weight /
             std::complex<double>(pole.frequency * pole.frequency - frequency * frequency, -pole.damping * frequency);
  }
  return total;
}

double Material::travelling_index(double frequency) const {
  if (kind != Kind::ordinary) return 1;
  const std::complex<double> index = std::sqrt(permittivity(frequency) * mu);
  return std::abs(index.imag()) < index.real() / 2 ? index.real() : 1;
}

const std::vector<NamedMaterial>& material_library() {
  using Kind = Material::Kind;
  static const std::vector<NamedMaterial> library{
      {"vacuum", "Empty space, n = 1", {}},
      {"air", "The same as vacuum", {}},
      {"glass", "Window glass, n = 1.5", {.epsilon = 1.5 * 1.5}},
      {"water", "In visible light, n = 1.333", {.epsilon = 1.333 * 1.333}},
      {"silicon", "At 1.55 µm, n = 3.476", {.epsilon = 3.476 * 3.476}},
      {"metal", "A perfect mirror at every frequency", {.kind = Kind::metal}},
      {"absorber", "Soaks up waves; make it a wavelength thick or more", {.kind = Kind::absorber}},
  };
  return library;
}

}  // namespace phasor::waves
