#pragma once

#include <vector>

#include "sim/waves/grid/grid.h"

namespace phasor::waves {

// A short piece of a monitor's path.
struct Piece {
  Vec2 point;
  Vec2 normal;  // to the right hand
  double length = 0;
  double along = 0;  // x or y on a path that follows an axis, and otherwise the distance from its start
  bool on_face = false;

  bool operator==(const Piece&) const = default;
};

// About one piece a cell, within the visible region. Along an axis the pieces are level with the cells' centres.
std::vector<Piece> split_path(const Grid& grid, const std::vector<Vec2>& path);

// The grid conserves the flux through its faces exactly. So a line along an axis is shared between the two nearest rows
// of faces, and lines that form a box lose nothing, wherever they lie.
std::vector<Piece> split_flux_line(const Grid& grid, const std::vector<Vec2>& path);

// The faces round those cells, with outward normals.
std::vector<Piece> faces_round(const Grid& grid, Rect cells);

// Those whose centres are in the box.
Rect cells_within(const Grid& grid, Bounds box);
// What Piece::along is.
const char* along_name(const std::vector<Vec2>& path);

}  // namespace phasor::waves
