#pragma once

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

// A Gaussian beam in the material at its centre, whose field is 1 on the axis at the focus.
struct Beam {
  static constexpr SourceTraits kTraits{.is_directed = true};
  Vec2 center{};
  Vec2 heading{1, 0};
  double waist = 0;
  double focus = 0;  // from the centre, along the heading

  bool operator==(const Beam&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {center}; }
  [[nodiscard]] std::vector<Current> currents(const SourceSetting& setting) const;
};

}  // namespace phasor::waves
