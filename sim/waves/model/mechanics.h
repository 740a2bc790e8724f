#pragma once

#include <optional>
#include "sim/waves/model/scene.h"

namespace phasor::waves {

// Sound, water waves and strings, as the ε and μ that give them the same equations.

struct NamedMedium {
  std::string name;
  std::string description;
  Material::Kind kind = Material::Kind::ordinary;
  Mechanics mechanics{};
};
const std::vector<NamedMedium>& medium_library(Wave wave);
// In any letter case. Null if there is no such name.
const NamedMedium* named_medium(Wave wave, std::string_view name);
// The background of a scene that names none.
Material usual_medium(Wave wave);
Polarization polarization_of(Wave wave);

// On water, by ω² = (gk + σk³/ρ)·tanh kh.
double ripple_frequency(double depth, double wavelength);
double ripple_speed(double depth, double frequency);

// Of the crests, in that medium.
double speed_in(Wave wave, const Mechanics& medium, double frequency);
double frequency_in(Wave wave, const Mechanics& medium, double wavelength);

// The domain's speeds, which a running scene keeps through an edit if it can, since others would start it again.
struct Pace {
  double speed = 0;
  double top_speed = 0;
};

// From the materials' mechanics, sets their ε and μ, and the domain's speeds and impedance.
void express_mechanics(Scene& scene, std::optional<Pace> running);

}  // namespace phasor::waves
