#pragma once

#include "sim/waves/monitors/recorded.h"
#include "sim/waves/monitors/taps.h"

namespace phasor::waves {

// The fields along a line. The in-plane field is the part across it, signed so that a wave from `from` to `to` has both
// in step.
struct LineMonitor {
  static constexpr MonitorTraits kTraits{MonitorTraits::Records::nothing, kLength};
  Vec2 from{};
  Vec2 to{};

  bool operator==(const LineMonitor&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {from, to}; }
  static Summary summary(const Curve& curve, const Scene& /*scene*/) { return peak_summary(curve); }

  [[nodiscard]] std::vector<Curve> read(const Recorded& recorded) const {
    const Grid& grid = recorded.grid;
    const std::vector<Piece> pieces = split_path(grid, path());
    const bool ez = grid.polarization == Polarization::ez;
    std::vector<Column> columns{{ez ? "Ez" : "ηHz", "V/m"}, {ez ? "ηH" : "E", "V/m"}};
    if (!recorded.domain.is_light()) columns = {recorded.field_column(), {"ρc·v", "Pa"}};
    Curve curve = recorded.curve_along(pieces, columns);
    Taps taps;
    std::vector<std::array<std::vector<WeightedTap>, 3>> readers;
    readers.reserve(pieces.size());
    for (const Piece& piece : pieces)
      readers.push_back({taps.at(grid, kCentre, piece.point), taps.at(grid, kXFace, piece.point),
                         taps.at(grid, kYFace, piece.point)});
    const std::vector<float> values = recorded.fields_at(taps.places());
    const Vec2 way = normalized(to - from);
    const std::array shares{1.0, -way.x / grid.scale(kXFace), -way.y / grid.scale(kYFace)};
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      for (const Component component : kComponents) {
        for (const auto& [tap, weight] : readers[i][component])
          curve.y[component == kCentre ? 0 : 1].values[i] += shares[component] * weight * values[tap];
      }
    }
    if (grid.wave == Wave::water || grid.wave == Wave::string) curve.y.resize(curve.plotted = 1);
    return {curve};
  }
};

}  // namespace phasor::waves
