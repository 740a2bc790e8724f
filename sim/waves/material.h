#pragma once

#include <complex>
#include <string>
#include <vector>

namespace phasor::waves {

// Adds weight / (frequency² − f² − i·damping·f) to ε. A Drude term has a frequency of zero. All in Hz.
struct Pole {
  double weight = 0;
  double frequency = 0;
  double damping = 0;

  bool operator==(const Pole&) const = default;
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

  bool operator==(const Material&) const = default;

  [[nodiscard]] std::complex<double> permittivity(double frequency) const;
  // The index that sets the wavelength inside; 1 where a wave dies within a wavelength and needs no finer grid.
  [[nodiscard]] double travelling_index(double frequency) const;
};

struct NamedMaterial {
  std::string name;
  std::string description;
  Material material;
};

const std::vector<NamedMaterial>& material_library();

}  // namespace phasor::waves
