#pragma once

#include <vector>

#include "sim/waves/grid/sites.h"

namespace phasor::waves {

struct WeightedPlace {
  Place place;
  double weight = 0;
};

// The places whose values, so weighted, give a component at any point. A source is spread by the same weights.
// Beside a metal edge the field's mirror image is taken into account; past the grid there are no places.
std::vector<WeightedPlace> stencil(const Grid& grid, Component component, Vec2 point);

// The same by a cubic through four places each way, where no wall is in the way. It does not flatten a wave's crests.
std::vector<WeightedPlace> smooth_stencil(const Grid& grid, Component component, Vec2 point);

// The part of a segment that lies within a box about the origin, as shares of the way along it. Empty if from > to.
struct Span {
  double from = 0;
  double to = 1;
};
Span clip_segment(Vec2 from, Vec2 to, Vec2 half_size);

}  // namespace phasor::waves
