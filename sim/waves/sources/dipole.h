#pragma once

#include "sim/waves/sources/currents.h"

namespace phasor::waves {

// A current in the plane: electric in Hz, and magnetic in Ez. In sound or water, it is a push to and fro.
struct Dipole {
  static constexpr SourceTraits kTraits{};
  Vec2 center{};
  Vec2 axis{1, 0};

  bool operator==(const Dipole&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {center}; }
  [[nodiscard]] std::vector<Current> currents(const SourceSetting& setting) const {
    std::vector<Current> all;
    const auto [along_x, along_y] = setting.grid.vector_faces();
    deposit(setting.medium, along_x, center, setting.wavelength() * axis.x, all);
    deposit(setting.medium, along_y, center, setting.wavelength() * axis.y, all);
    return all;
  }
};

}  // namespace phasor::waves
