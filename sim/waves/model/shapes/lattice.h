#pragma once

#include "sim/waves/model/shapes/geometry.h"

namespace phasor::waves {

// Rods in rows. Every other row of a hexagonal lattice has one rod fewer, so that it is symmetric.
struct Lattice {
  static constexpr ShapeTraits kTraits{.is_round = true, .is_rod = true};
  enum class Pattern { square, hexagonal };
  Vec2 size{};
  Pattern pattern = Pattern::square;
  double spacing = 0;
  double radius = 0;

  bool operator==(const Lattice&) const = default;
  [[nodiscard]] double distance(Vec2 point) const {
    const double below = std::clamp(std::floor(point.y / pitch() + (rows() - 1) / 2), 0.0, std::max(0.0, rows() - 2));
    double nearest = HUGE_VAL;
    for (const double row : {below, std::min(below + 1, rows() - 1)}) {
      const double column = std::clamp(std::round(point.x / spacing + last_in(row) / 2), 0.0, last_in(row));
      nearest = std::min(nearest, length(point - rod(column, row)));
    }
    return nearest - radius;
  }
  [[nodiscard]] double thickness() const { return 2 * radius; }
  [[nodiscard]] std::vector<Loop> outline() const { return {box_outline(size)}; }
  [[nodiscard]] double margin() const { return radius; }

  [[nodiscard]] double pitch() const { return spacing * (pattern == Pattern::hexagonal ? std::numbers::sqrt3 / 2 : 1); }
  [[nodiscard]] double rows() const { return std::max(1.0, std::floor(size.y / pitch() + 1e-6)); }
  [[nodiscard]] double last_in(double row) const {
    const bool shorter = pattern == Pattern::hexagonal && std::fmod(row, 2) == 1;
    return std::max(0.0, std::floor(size.x / spacing + 1e-6) - (shorter ? 2 : 1));
  }
  [[nodiscard]] Vec2 rod(double column, double row) const {
    return {(column - last_in(row) / 2) * spacing, (row - (rows() - 1) / 2) * pitch()};
  }
};

}  // namespace phasor::waves
