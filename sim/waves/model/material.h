#pragma once

#include <complex>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/expression.h"
#include "sim/core/vec2.h"

namespace phasor::waves {

// Adds weight / (frequency² − f² − i·damping·f) to ε. A Drude term has a frequency of zero. All in Hz.
struct Pole {
  double weight = 0;
  double frequency = 0;
  double damping = 0;

  bool operator==(const Pole&) const = default;
};

// A refractive index that varies: an expression in x, y and r, which are measured from `origin`.
struct Grading {
  static constexpr double kHighestIndex = 100;

  Expression index;
  Scope scope;
  Vec2 origin;

  bool operator==(const Grading& other) const {
    return index == other.index && scope.values == other.scope.values && origin == other.origin;
  }
  // From 1 to kHighestIndex; 1 where the expression has no value.
  [[nodiscard]] double index_at(Vec2 point) const;
};

// What a medium other than light's was given as. Each wave uses its own members.
struct Mechanics {
  double speed = 0;
  double density = 0;  // kg/m³, or for a string kg/m
  double depth = 0;
  double tension = 0;

  bool operator==(const Mechanics&) const = default;
};

struct Material {
  enum class Kind {
    ordinary,
    metal,     // a perfect conductor
    absorber,  // matched to the background, with a loss that grows with depth
  };

  Kind kind = Kind::ordinary;
  double epsilon = 1;
  double mu = 1;
  double conductivity = 0;  // S/m
  std::vector<Pole> poles{};
  std::optional<Grading> grading{};  // if so, epsilon is about the largest that it reaches
  std::string name{};                // in the library, if it came from there
  Mechanics mechanics{};

  bool operator==(const Material&) const = default;

  [[nodiscard]] double epsilon_at(Vec2 point) const {
    return grading ? std::pow(grading->index_at(point), 2) : epsilon;
  }
  // Without its grading.
  [[nodiscard]] Material as_at(Vec2 point) const {
    return {.kind = kind, .epsilon = epsilon_at(point), .mu = mu, .conductivity = conductivity, .poles = poles};
  }
  // Lossless, and the same at every frequency and place.
  [[nodiscard]] bool is_clear() const {
    return kind == Kind::ordinary && conductivity == 0 && poles.empty() && !grading;
  }
  // Loss or dispersion: its response depends on the field's past.
  [[nodiscard]] bool has_memory() const { return conductivity > 0 || !poles.empty(); }
  [[nodiscard]] std::complex<double> permittivity(double frequency) const;
  // n + ik
  [[nodiscard]] std::complex<double> index(double frequency) const { return std::sqrt(permittivity(frequency) * mu); }
  // The index that sets the wavelength inside; 1 where a wave dies within a wavelength and needs no finer grid.
  [[nodiscard]] double travelling_index(double frequency) const;
};

}  // namespace phasor::waves
