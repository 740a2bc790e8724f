#pragma once

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

// Point sources in a row, each lagging its neighbour.
struct PhasedArray {
  static constexpr SourceTraits kTraits{};
  Vec2 center{};
  Vec2 broadside{1, 0};
  int count = 0;
  double spacing = 0;
  double phase_step = 0;

  bool operator==(const PhasedArray&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {center}; }
  [[nodiscard]] std::vector<Current> currents(const SourceSetting& setting) const {
    std::vector<Current> all;
    for (int i = 0; i < count; ++i)
      deposit(setting.medium, kCentre, element(i),
              std::polar(setting.wavelength(), phase_step * (i - (count - 1) / 2.0)), all);
    return all;
  }
  // Counted from right to left, as seen along the broadside.
  [[nodiscard]] Vec2 element(int i) const { return center + left_of(broadside) * (spacing * (i - (count - 1) / 2.0)); }
};

}  // namespace phasor::waves
