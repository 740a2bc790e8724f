#pragma once

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

// A mode of whatever guide crosses its line, with a peak of 1.
struct GuidedMode {
  static constexpr SourceTraits kTraits{.is_directed = true};
  Vec2 center{};
  Vec2 heading{1, 0};
  double width = 0;  // across which it is sought
  int order = 0;

  bool operator==(const GuidedMode&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {center}; }
  [[nodiscard]] std::vector<Current> currents(const SourceSetting& setting) const;
  [[nodiscard]] std::string why_silent() const {
    return "finds no guided mode of order " + std::to_string(order) +
           "; put it across a guide, widen it, or lower the order";
  }
};

}  // namespace phasor::waves
