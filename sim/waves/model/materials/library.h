#pragma once

#include <complex>
#include <string>
#include <string_view>
#include <vector>

#include "sim/waves/model/material.h"
#include "sim/waves/model/materials/substance.h"

namespace phasor::waves {

// A substance, or else an ideal, such as `metal`, which is one material in every scene.
struct NamedMaterial {
  std::string name;
  std::string description;
  Substance substance{};
  Material ideal{};

  [[nodiscard]] bool is_substance() const { return !substance.ranges.empty(); }
  // The data itself, before any fit.
  [[nodiscard]] std::complex<double> permittivity(double frequency) const {
    return is_substance() ? substance.permittivity(frequency) : ideal.permittivity(frequency);
  }
};

const std::vector<NamedMaterial>& material_library();
// In any letter case. Null if the library has no such name.
const NamedMaterial* named_material(std::string_view name);

}  // namespace phasor::waves
