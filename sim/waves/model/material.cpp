#include "sim/waves/model/material.h"

#include <array>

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

double Grading::index_at(Vec2 point) const {
  const Vec2 local = point - origin;
  const std::array<Expression::Local, 3> place{
      {{"x", {local.x, kLength}}, {"y", {local.y, kLength}}, {"r", {length(local), kLength}}}};
  const auto [value, dimension] = index.evaluate(scope, place);
  if (dimension != kNumber) throw InputError("an index is a plain number; divide x, y or r by a length");
  return value > 1 ? std::min(value, kHighestIndex) : 1;
}

}  // namespace phasor::waves
