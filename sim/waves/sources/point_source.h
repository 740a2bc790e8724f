#pragma once

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

struct PointSource {
  static constexpr SourceTraits kTraits{};
  Vec2 center{};

  bool operator==(const PointSource&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {center}; }
  [[nodiscard]] std::vector<Current> currents(const SourceSetting& setting) const {
    std::vector<Current> all;
    const Axis& rows = setting.grid.y;
    const bool on_string = setting.grid.wave == Wave::string;
    for (int row = 0; on_string && row < rows.total; ++row)
      deposit(setting.medium, kCentre, {center.x, rows.position(row)}, rows.cell, all);
    if (!on_string) deposit(setting.medium, kCentre, center, setting.wavelength(), all);
    return all;
  }
};

}  // namespace phasor::waves
