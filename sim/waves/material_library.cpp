#include <array>
#include <initializer_list>

#include "sim/waves/material.h"

// docs/physics.md cites the source of each figure.
namespace phasor::waves {
namespace {

constexpr double kHertzPerElectronVolt = 2.417989242e14;

Material of_index(double index) { return {.epsilon = index * index}; }

// Rakić's Lorentz–Drude form, in eV. Each row is an oscillator's strength, damping and frequency.
Material rakic_metal(double plasma, std::initializer_list<std::array<double, 3>> oscillators) {
  Material metal;
  for (const auto& [strength, damping, frequency] : oscillators) {
    metal.poles.push_back({strength * std::pow(plasma * kHertzPerElectronVolt, 2), frequency * kHertzPerElectronVolt,
                           damping * kHertzPerElectronVolt});
  }
  return metal;
}

}  // namespace

const std::vector<NamedMaterial>& material_library() {
  using Kind = Material::Kind;
  static const std::vector<NamedMaterial> library{
      {"vacuum", "Empty space, n = 1", {}},
      {"air", "The same as vacuum", {}},
      {"glass", "The textbook's glass, n = 1.5", of_index(1.5)},
      {"silica", "Fused silica at 588 nm, n = 1.4585 (Malitson 1965)", of_index(1.4585)},
      {"crown", "N-BK7 glass at 588 nm, n = 1.5168 (Schott)", of_index(1.5168)},
      {"flint", "N-SF11 glass at 588 nm, n = 1.7847 (Schott)", of_index(1.7847)},
      {"water", "In visible light, n = 1.333 (Hale and Querry 1973)", of_index(1.333)},
      {"silicon", "At 1.55 µm, n = 3.476 (Li 1980)", of_index(3.476)},
      {"metal", "A perfect mirror at every frequency", {.kind = Kind::metal}},
      {"gold", "Fitted from 250 nm to 6 µm (Rakić and others 1998)",
       rakic_metal(9.03, {{0.760, 0.053, 0},
                          {0.024, 0.241, 0.415},
                          {0.010, 0.345, 0.830},
                          {0.071, 0.870, 2.969},
                          {0.601, 2.494, 4.304},
                          {4.384, 2.214, 13.32}})},
      {"silver", "Fitted from 250 nm to 12 µm (Rakić and others 1998)",
       rakic_metal(9.01, {{0.845, 0.048, 0},
                          {0.065, 3.886, 0.816},
                          {0.124, 0.452, 4.481},
                          {0.011, 0.065, 8.185},
                          {0.840, 0.916, 9.083},
                          {5.646, 2.419, 20.29}})},
      {"copper", "Fitted from 210 nm to 12 µm (Rakić and others 1998)",
       rakic_metal(10.83, {{0.575, 0.030, 0},
                           {0.061, 0.378, 0.291},
                           {0.104, 1.056, 2.957},
                           {0.723, 3.213, 5.300},
                           {0.638, 4.305, 11.18}})},
      {"concrete", "At 2.4 GHz, ε = 5.24 and 0.092 S/m (ITU-R P.2040)", {.epsilon = 5.24, .conductivity = 0.092}},
      {"plasma",
       "10¹⁸ electrons a cubic metre, with no collisions: it reflects below 8.98 GHz",
       {.poles = {{8.98e9 * 8.98e9, 0, 0}}}},
      {"absorber", "Soaks up waves; make it a wavelength thick or more", {.kind = Kind::absorber}},
  };
  return library;
}

}  // namespace phasor::waves
