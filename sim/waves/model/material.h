#pragma once

#include <complex>
#include <optional>
#include <string>
#include <vector>

#include "sim/waves/model/activity.h"
#include "sim/waves/model/anisotropy.h"

namespace phasor::waves {

using Complex = std::complex<double>;

// Adds weight / (frequency² − f² − i·damping·f) to ε or to μ. A Drude term has a frequency of zero. All in Hz.
struct Pole {
  double weight = 0;
  double frequency = 0;
  double damping = 0;

  bool operator==(const Pole&) const = default;
};

// The one that adds strength / (1 − 2πi·f·time), to a millionth of its strength at that frequency.
Pole debye_pole(double strength, double time, double frequency);

// A refractive index that varies: an expression in x, y and r, which are measured from `origin`.
struct Grading {
  static constexpr double kHighestIndex = 100;

  Formula index;
  Vec2 origin;

  bool operator==(const Grading&) const = default;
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
  std::vector<Pole> mu_poles{};
  std::optional<Anisotropy> anisotropy{};  // only in Hz; epsilon is then about its largest value too
  Activity activity{};

  bool operator==(const Material&) const = default;

  [[nodiscard]] double epsilon_at(Vec2 point) const {
    return grading ? std::pow(grading->index_at(point), 2) : epsilon;
  }
  // The plain material that a wave with that heading finds there.
  [[nodiscard]] Material as_at(Vec2 point, Vec2 heading = {1, 0}) const {
    return {.kind = kind,
            .epsilon = anisotropy ? 1 / anisotropy->at(point).stiffness().along(heading) : epsilon_at(point),
            .mu = mu,
            .conductivity = conductivity,
            .poles = poles,
            .mu_poles = mu_poles};
  }
  [[nodiscard]] bool varies() const { return grading || (anisotropy && anisotropy->grading); }
  // Lossless, linear, and the same at every frequency, place and time and in every direction.
  [[nodiscard]] bool is_clear() const {
    return kind == Kind::ordinary && !has_memory() && !grading && !anisotropy && !activity.any();
  }
  // Loss or dispersion: its response depends on the field's past.
  [[nodiscard]] bool has_memory() const { return has_memory(true) || has_memory(false); }
  [[nodiscard]] bool has_memory(bool electric) const {
    return electric ? conductivity > 0 || !poles.empty() : !mu_poles.empty();
  }
  // What the time step must allow for.
  [[nodiscard]] double least_epsilon() const {
    return (anisotropy ? anisotropy->least : epsilon) * activity.least_factor();
  }
  // Without any gain.
  [[nodiscard]] std::complex<double> permittivity(double frequency) const;
  [[nodiscard]] std::complex<double> permeability(double frequency) const;
  // n + ik, where n is negative if ε and μ both are.
  [[nodiscard]] std::complex<double> index(double frequency) const {
    if (mu_poles.empty()) return std::sqrt(permittivity(frequency) * mu);
    return std::sqrt(permittivity(frequency)) * std::sqrt(permeability(frequency));
  }
  // True if a wave dies within about a wavelength.
  [[nodiscard]] bool is_opaque_at(double frequency) const {
    const std::complex<double> own = index(frequency);
    return !(std::abs(own.imag()) < std::abs(own.real()) / 2);
  }
  // The index that sets the wavelength inside; 1 where a wave dies within a wavelength and needs no finer grid.
  [[nodiscard]] double travelling_index(double frequency) const;
};

}  // namespace phasor::waves
