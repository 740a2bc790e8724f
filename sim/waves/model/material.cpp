#include "sim/waves/model/material.h"

#include "sim/core/constants.h"

namespace phasor::waves {

namespace {

std::complex<double> sum_of_poles(std::complex<double> total, const std::vector<Pole>& poles, double frequency) {
  for (const Pole& pole : poles) {
    total += pole.weight /
             std::complex<double>(pole.frequency * pole.frequency - frequency * frequency, -pole.damping * frequency);
  }
  return total;
}

}  // namespace

// It is an overdamped resonance, so far up that its inertia counts for nothing.
Pole debye_pole(double strength, double time, double frequency) {
  const double resonance = 1e3 * frequency;
  return {strength * resonance * resonance, resonance, kTwoPi * time * resonance * resonance};
}

std::complex<double> Material::permittivity(double frequency) const {
  return sum_of_poles({epsilon, conductivity / (kTwoPi * frequency * kVacuumPermittivity)}, poles, frequency);
}

std::complex<double> Material::permeability(double frequency) const { return sum_of_poles(mu, mu_poles, frequency); }

double Material::travelling_index(double frequency) const {
  return kind != Kind::ordinary || is_opaque_at(frequency) ? 1 : std::abs(index(frequency).real());
}

double Grading::index_at(Vec2 point) const {
  const auto [value, dimension] = index.at(point - origin);
  if (dimension != kNumber) throw InputError("an index is a plain number; divide x, y or r by a length");
  return value > 1 ? std::min(value, kHighestIndex) : 1;
}

}  // namespace phasor::waves
