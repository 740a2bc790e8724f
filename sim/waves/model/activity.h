#pragma once

#include <optional>

#include "sim/waves/model/formulas.h"

namespace phasor::waves {

// At its own frequency and for a weak field, it adds −i·strength to ε. All in Hz and V/m.
struct GainLine {
  double frequency = 0;
  double width = 0;
  double strength = 0;
  double saturation = 0;  // the amplitude that halves it; zero if none does

  bool operator==(const GainLine&) const = default;
};

// A factor on ε, in time.
struct Modulation {
  TimeFormula factor;
  double least = 1;
  double most = 1;

  bool operator==(const Modulation&) const = default;
};

// What makes a medium nonlinear, or lets it give energy to the wave.
struct Activity {
  double chi2 = 0;  // m/V
  double chi3 = 0;  // m²/V²
  GainLine gain{};
  std::optional<Modulation> modulation{};

  bool operator==(const Activity&) const = default;
  [[nodiscard]] bool is_nonlinear() const {
    return chi2 != 0 || chi3 != 0 || (gain.strength != 0 && gain.saturation > 0);
  }
  [[nodiscard]] bool any() const { return is_nonlinear() || gain.strength != 0 || modulation; }
  // How far ε may fall. χ₂ and a negative χ₃ lower it in a strong field, and get half of it to do so.
  [[nodiscard]] double least_factor() const {
    return (chi2 != 0 || chi3 < 0 ? 0.5 : 1) * (modulation ? modulation->least : 1);
  }
};

}  // namespace phasor::waves
