#pragma once

#include "app/scene/schema/table.h"
#include "sim/waves/model/material.h"

// The keys of a material's table, for light.
namespace phasor::document {

inline Property damping_property() {
  return keys::quantity("damping", "Damping", "γ: the width of the resonance, or the rate of collisions over 2π",
                        kFrequency, "0", kNotNegative, {0, 1}, Property::Scale::frequency)
      .with(&Property::typical, 0.1);
}

struct DrudeKeys : Table<waves::Pole> {
  DrudeKeys(std::string_view key, const char* label, std::string_view help) : Table(key, label, help) {}
  Property frequency =
      bind(&waves::Pole::frequency,
           keys::frequency("frequency", "Frequency", "The plasma frequency: lower ones are reflected", 1.5));
  Property damping = bind(&waves::Pole::damping, damping_property());
};

struct LorentzKeys : Table<waves::Pole> {
  LorentzKeys(std::string_view key, const char* label, std::string_view help) : Table(key, label, help, 8) {}
  Property strength =
      add(keys::number("strength", "Strength", "What it adds well below its frequency", "", {0, 1e12}, {0, 5})
              .with(&Property::typical, 1));
  Property frequency =
      bind(&waves::Pole::frequency, keys::frequency("frequency", "Frequency", "Where it resonates", 1.5));
  Property damping = bind(&waves::Pole::damping, damping_property());
};

struct DebyeKeys : KeyList {
  DebyeKeys() : KeyList("debye", "Debye", "Molecules that turn slowly, as in water: adds s/(1 − 2πifτ) to ε", 8) {}
  Property strength =
      add(keys::number("strength", "Strength", "What it adds to ε at low frequencies", "", {0, 1e9}, {0, 10})
              .with(&Property::typical, 2));
  Property time = add(keys::quantity("time", "Time", "τ: how long they take to turn", kTime, "", kPositive, {0.002, 2},
                                     Property::Scale::period)
                          .with(&Property::typical, 0.02));
};

struct GainKeys : Table<waves::GainLine> {
  using Line = waves::GainLine;
  GainKeys() : Table("gain", "Gain", "A line that amplifies, as in a laser") {}
  Property frequency = bind(&Line::frequency, keys::frequency("frequency", "Frequency", "The middle of the line", 1));
  Property width =
      bind(&Line::width, keys::frequency("width", "Width", "Between the frequencies with half the gain", 0.1)
                             .with(&Property::slider, {0.01, 0.5}));
  Property strength = bind(
      &Line::strength, keys::number("strength", "Strength", "In the middle of the line, it adds −i times this to ε", "",
                                    {0, 1e6}, {0, 0.5})
                           .with(&Property::typical, 0.05));
  Property saturation =
      bind(&Line::saturation,
           keys::quantity("saturation", "Saturation", "The amplitude that halves the gain, in V/m. Left out, none does",
                          kNumber, "", kPositive, {0.1, 10}, Property::Scale::field)
               .optional()
               .with(&Property::typical, 2));
};

struct MaterialKeys : Table<waves::Material> {
  using Type = Property::Type;
  Property index = add(
      keys::number("index", "Index", "Refractive index: how many times slower waves travel", "", {0.03, 1e3}, {1, 4})
          .with(&Property::replaces, "epsilon")
          .with(&Property::type, Type::principal));
  Property epsilon = add(keys::number("epsilon", "Epsilon", "Relative permittivity; a negative one needs a drude term",
                                      "1", {1e-3, 1e6}, {1, 16})
                             .with(&Property::replaces, "index")
                             .with(&Property::type, Type::principal));
  Property angle = add(keys::angle("angle", "Axis", "How far the first two axes are turned, anticlockwise")
                           .with(&Property::takes_formula, true));
  Property extinction =
      add(keys::number("extinction", "Extinction", "k, in the complex index n + ik at the first source's frequency",
                       "0", {0, 1e6}, {0, 4})
              .with(&Property::typical, 0.05));
  Property mu =
      bind(&waves::Material::mu,
           keys::number("mu", "Mu", "Relative permeability", "1", {1e-3, 1e6}, {1, 8}).with(&Property::typical, 2));
  Property conductivity = bind(&waves::Material::conductivity,
                               keys::quantity("conductivity", "Conductivity", "Turns the wave into heat", kConductivity,
                                              "0", kNotNegative, {0, 1}, Property::Scale::conductivity));
  Property graded =
      add(keys::expression("graded", "Graded",
                           "An index that varies, in place of the one above: an expression in x, y and r from "
                           "the object's centre, such as 2 - r / 3 um"));
  Property chi2 = add(keys::quantity("chi2", "χ₂", "Adds ε₀χ₂E² to the polarisation, which doubles frequencies. In m/V",
                                     kNumber, "0", {-1e12, 1e12}, {0, 0.1}, Property::Scale::per_field)
                          .with(&Property::typical, 0.02));
  Property chi3 = add(keys::quantity("chi3", "χ₃", "The Kerr effect: adds ε₀χ₃|E|²E to the polarisation. In m²/V²",
                                     kNumber, "0", {-1e24, 1e24}, {0, 0.2}, Property::Scale::per_field_squared)
                          .with(&Property::typical, 0.05));
  Property modulation = add(keys::expression(
      "modulation", "Modulation", "A factor on ε, in the time t, such as 1 + 0.2 * sin(2 * pi * 1 THz * t)"));
};

}  // namespace phasor::document
