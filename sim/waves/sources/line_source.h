#pragma once

#include "sim/waves/grid/stencil.h"
#include "sim/waves/sources/currents.h"

namespace phasor::waves {

struct LineSource {
  static constexpr SourceTraits kTraits{.is_directed = true};
  Vec2 from{};
  Vec2 to{};

  bool operator==(const LineSource&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return {from, to}; }
  [[nodiscard]] std::vector<Current> currents(const SourceSetting& setting) const {
    constexpr int kPiecesPerCell = 4;
    const Grid& grid = setting.grid;
    const Vec2 heading = normalized(to - from);
    const Vec2 shift = grid.into_period(from, to);
    const Vec2 start = carried_through(grid, from + shift, heading * -1);
    const Vec2 end = carried_through(grid, to + shift, heading);
    // On a periodic axis, only the part within one period counts.
    const auto half = [](const Axis& axis) {
      return (axis.boundary == Boundary::absorbing ? axis.total : axis.visible) * axis.cell / 2;
    };
    const Span span = clip_segment(start, end, Vec2{half(grid.x), half(grid.y)} * (1 + 1e-12));
    const double inside = (span.to - span.from) * length(end - start);
    std::vector<Current> all;
    const int pieces = kPiecesPerCell * static_cast<int>(std::ceil(std::max(0.0, inside) / grid.x.cell - 1e-6));
    for (int i = 0; i < pieces; ++i) {
      deposit(setting.medium, kCentre, start + (end - start) * (span.from + (span.to - span.from) * (i + 0.5) / pieces),
              inside / pieces, all);
    }
    return all;
  }

  // A line that reaches an absorbing edge carries straight on through the layer, as an object does.
  static Vec2 carried_through(const Grid& grid, Vec2 end, Vec2 outward) {
    const auto leaves = [](const Axis& axis, double position, double heading) {
      return axis.boundary == Boundary::absorbing && position * heading > 0 && std::abs(heading) > 0.5 &&
             std::abs(position) >= (axis.extent() - axis.cell) / 2;
    };
    if (!leaves(grid.x, end.x, outward.x) && !leaves(grid.y, end.y, outward.y)) return end;
    return end + outward * (2 * (std::max(grid.x.layer, grid.y.layer) + Axis::kGapCells + 1) * grid.x.cell);
  }
};

}  // namespace phasor::waves
