#pragma once

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

struct LineSource {
  static constexpr SourceTraits kTraits{.is_directed = true};
  Vec2 from{};
  Vec2 to{};

  bool operator==(const LineSource&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {from, to}; }
  [[nodiscard]] std::vector<Current> currents(const SourceSetting& setting) const;
};

}  // namespace phasor::waves
