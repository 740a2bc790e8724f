#include "sim/waves/model/materials/library.h"

#include <array>
#include <initializer_list>

#include "sim/core/constants.h"
#include "sim/core/text.h"
#include "sim/waves/model/materials/tables.h"

// docs/materials.md cites the source of each figure.
namespace phasor::waves {
namespace {

constexpr double kHertzPerElectronVolt = 2.417989242e14;
constexpr double kGigahertz = 1e9;

constexpr double at_micrometres(double wavelength) { return kLightSpeed * 1e6 / wavelength; }

// ITU-R P.2040 gives a constant ε, and σ = factor · (f / 1 GHz)^power.
DataRange building_material(double low_gigahertz, double high_gigahertz, double epsilon, double factor, double power) {
  return {low_gigahertz * kGigahertz, high_gigahertz * kGigahertz, [=](double frequency) {
            return Material{.epsilon = epsilon, .conductivity = factor * std::pow(frequency / kGigahertz, power)}
                .permittivity(frequency);
          }};
}

// Liebe's two Debye relaxations, at 25 °C.
std::complex<double> water_at_radio(double frequency) {
  constexpr double kTheta = 1 - 300 / 298.15;
  constexpr double kStatic = 77.66 - 103.3 * kTheta;
  constexpr double kMiddle = 0.0671 * kStatic;
  constexpr double kOptical = 3.52;
  constexpr double kSlow = (20.2 + 146.4 * kTheta + 316 * kTheta * kTheta) * kGigahertz;
  constexpr double kFast = 39.8 * kSlow;
  return kOptical + (kStatic - kMiddle) / std::complex(1.0, -frequency / kSlow) +
         (kMiddle - kOptical) / std::complex(1.0, -frequency / kFast);
}

// Far below its resonances, n − n₀ goes as f² and k as f. These follow Franta's values at 100 and 125 µm.
std::complex<double> silica_at_radio(double frequency) {
  const double share = frequency / at_micrometres(125);
  const std::complex index(1.951 + 0.0089 * share * share, 0.01014 * share);
  return index * index;
}

// Rakić's Lorentz–Drude form, in eV. Each row is an oscillator's strength, damping and frequency.
Material rakic_metal(double plasma, std::initializer_list<std::array<double, 3>> oscillators) {
  Material metal;
  for (const auto& [strength, damping, frequency] : oscillators) {
    metal.poles.push_back({strength * std::pow(plasma * kHertzPerElectronVolt, 2), frequency * kHertzPerElectronVolt,
                           damping * kHertzPerElectronVolt});
  }
  return metal;
}

// The fit holds between two wavelengths, in µm. At radio, its free electrons are damped so as to give the DC
// conductivity.
Substance noble_metal(double conductivity, const IndexTable& infrared, const Material& fit, double longest,
                      double shortest, const IndexTable& ultraviolet) {
  const DataRange measured = DataRange::of_table(infrared);
  const double weight = fit.poles.front().weight;
  const Material electrons{.poles = {{weight, 0, kTwoPi * kVacuumPermittivity * weight / conductivity}}};
  return {{{0, measured.low / 5, [electrons](double frequency) { return electrons.permittivity(frequency); }},
           measured,
           DataRange::of_model(at_micrometres(longest), at_micrometres(shortest), fit),
           DataRange::of_table(ultraviolet)}};
}

Substance gold() {
  const Material fit = rakic_metal(9.03, {{0.760, 0.053, 0},
                                          {0.024, 0.241, 0.415},
                                          {0.010, 0.345, 0.830},
                                          {0.071, 0.870, 2.969},
                                          {0.601, 2.494, 4.304},
                                          {4.384, 2.214, 13.32}});
  return noble_metal(4.11e7, tables::kGoldInfrared, fit, 6.2, 0.248, tables::kGoldUltraviolet);
}

Substance silver() {
  const Material fit = rakic_metal(9.01, {{0.845, 0.048, 0},
                                          {0.065, 3.886, 0.816},
                                          {0.124, 0.452, 4.481},
                                          {0.011, 0.065, 8.185},
                                          {0.840, 0.916, 9.083},
                                          {5.646, 2.419, 20.29}});
  return noble_metal(6.30e7, tables::kSilverInfrared, fit, 12.4, 0.248, tables::kSilverUltraviolet);
}

Substance copper() {
  const Material fit = rakic_metal(
      10.83,
      {{0.575, 0.030, 0}, {0.061, 0.378, 0.291}, {0.104, 1.056, 2.957}, {0.723, 3.213, 5.300}, {0.638, 4.305, 11.18}});
  return noble_metal(5.96e7, tables::kCopperInfrared, fit, 12.4, 0.2066, tables::kCopperUltraviolet);
}

}  // namespace

const std::vector<NamedMaterial>& material_library() {
  using Kind = Material::Kind;
  static const std::vector<NamedMaterial> library{
      {"vacuum", "Empty space, n = 1"},
      {"air", "The same as vacuum"},
      {"glass",
       "Clear window glass, from 100 MHz to 200 nm",
       {{building_material(0.1, 100, 6.31, 0.0036, 1.3394), building_material(200, 400, 6.5767, 0.0012, 1.4697),
         DataRange::of_table(tables::kGlass)}}},
      {"silica",
       "Fused silica, from radio to 50 nm",
       {{{0, at_micrometres(130), silica_at_radio}, DataRange::of_table(tables::kSilica)}}},
      {"crown", "Borosilicate crown glass (N-BK7), from 2 GHz to 300 nm", {{DataRange::of_table(tables::kCrown)}}},
      {"flint", "Dense flint glass (N-SF11), from 2.5 µm to 370 nm", {{DataRange::of_table(tables::kFlint)}}},
      {"water",
       "Pure water at 25 °C, from radio to 50 nm",
       {{{0, 400 * kGigahertz, water_at_radio}, DataRange::of_table(tables::kWater)}}},
      {"silicon",
       "A pure crystal, from radio to 50 nm",
       {{DataRange::of_model(0, 100 * kGigahertz, {.epsilon = 3.4173 * 3.4173, .conductivity = 4.35e-4}),
         DataRange::of_table(tables::kSilicon)}}},
      {.name = "metal", .description = "A perfect mirror at every frequency", .ideal = {.kind = Kind::metal}},
      {"gold", "The real metal, from radio to 50 nm", gold()},
      {"silver", "The real metal, from radio to 50 nm", silver()},
      {"copper", "The real metal, from radio to 50 nm", copper()},
      {"concrete",
       "As in buildings, from 1 to 330 GHz",
       {{building_material(1, 100, 5.24, 0.0462, 0.7822), building_material(110, 330, 5.17, 0.0145, 1.09)}}},
      {.name = "plasma",
       .description = "10¹⁸ electrons a cubic metre, with no collisions: it reflects below 8.98 GHz",
       .ideal = {.poles = {{8.98e9 * 8.98e9, 0, 0}}}},
      {.name = "absorber",
       .description = "Soaks up waves; make it a wavelength thick or more",
       .ideal = {.kind = Kind::absorber}},
  };
  return library;
}

const NamedMaterial* named_material(std::string_view name) {
  const auto& library = material_library();
  const auto found =
      std::ranges::find_if(library, [&](const NamedMaterial& each) { return same_word(each.name, name); });
  return found == library.end() ? nullptr : &*found;
}

}  // namespace phasor::waves
