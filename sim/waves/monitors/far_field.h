#pragma once

#include <optional>

#include "sim/waves/grid/layers.h"
#include "sim/waves/monitors/curve.h"
#include "sim/waves/monitors/harmonics.h"

namespace phasor::waves {

// Where a far field is taken from, and what is taken to lie beyond that.
struct FarFieldView {
  std::vector<Piece> pieces;
  // If the pieces close round all that radiates, and only flat layers cross them.
  std::optional<Layers> layers{};
};

// A box is its own path. A line is closed round the objects, and round the cells in `sources`, where it can be.
FarFieldView far_field_view(const Scene& scene, const Medium& medium, const Monitor& monitor, Rect sources);

// The power that goes in each of so many directions: all round for a box, and to the right-hand side of a line.
Curve far_field(const Scene& scene, const Medium& medium, const Monitor& monitor, const FarFieldView& view,
                const Harmonics& harmonics, int steps = 720);

}  // namespace phasor::waves
