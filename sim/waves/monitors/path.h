#pragma once

#include <vector>

#include "sim/waves/grid.h"

namespace phasor::waves {

// A short piece of a monitor's path.
struct Piece {
  Vec2 point;
  Vec2 normal;  // to the right hand
  double length = 0;
  double along = 0;  // x or y on a path that follows an axis, and otherwise the distance from its start

  bool operator==(const Piece&) const = default;
};

// About one piece a cell, within the visible region. Along an axis the pieces are level with the cells' centres;
// `on_centres` moves them sideways onto those too, where the grid conserves the flux exactly.
std::vector<Piece> split_path(const Grid& grid, const std::vector<Vec2>& path, bool on_centres);

// What Piece::along is.
const char* along_name(const std::vector<Vec2>& path);

}  // namespace phasor::waves
