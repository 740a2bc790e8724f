#pragma once

#include <array>
#include "sim/core/units.h"

namespace phasor::waves {

// What it is that waves. One update serves them all: see docs/mechanical-waves.md.
enum class Wave { electromagnetic, sound, water, string };

// Each wave's own words and units.
struct WaveTerms {
  const char* field;  // the out-of-plane field, unless that goes by the polarisation
  const char* unit;
  Dimension dimension;  // of an amplitude
  const char* wall;
  const char* intensity;  // this and the next two are units, with a W that becomes a J for a pulse
  const char* power;
  const char* energy;
};

inline const WaveTerms& terms_of(Wave wave) {
  static constexpr auto kTerms = std::to_array<WaveTerms>({{"", "V/m", kNumber, "metal", "W/m²", "W/m", "J/m"},
                                                           {"p", "Pa", kPressure, "a wall", "W/m²", "W/m", "J/m"},
                                                           {"height", "m", kLength, "a wall", "W/m", "W", "J"},
                                                           {"displacement", "m", kLength, "a wall", "W", "W", "J"}});
  return kTerms.at(static_cast<std::size_t>(wave));
}

// An amplitude with its unit.
inline std::string field_text(Wave wave, double value, int digits) {
  return format_quantity(value, terms_of(wave).dimension, digits) + (wave == Wave::electromagnetic ? " V/m" : "");
}

// The unit of a steady power, or else that of a pulse's energy in each hertz.
inline std::string spectral_unit(std::string steady, bool is_pulse) {
  return is_pulse ? steady.replace(0, 1, "J") + "/Hz" : steady;
}

}  // namespace phasor::waves
