#pragma once

#include <functional>

#include "sim/waves3d/solver/yee.h"

// How the GPU's blocks share the grid. Each owns a tile across x and y, and moves up one chunk of z, a plane at each
// turn. It also steps a halo round that, since a step spoils one cell at each rim.
namespace phasor::waves3d {

inline constexpr int kHalo = 2;
inline constexpr int kQuad = 4;  // the cells of a thread, along x; and the halo there
inline constexpr int kLanes = 32;
inline constexpr int kWarpRows = 2;
inline constexpr int kRowLanes = kLanes / kWarpRows;
inline constexpr int kMostWarps = 16;

// An axis in pieces of nearly the same length. Along x they are whole sectors, and so hold the ghosts too.
struct Pieces {
  int cells = 0;  // without the ghosts
  bool is_periodic = false;
  int count = 1;
  int first = 1;
  int unit = 1;
  int units = cells;
  int halo = kHalo;
  int ends = 0;  // if not zero, the units of the first piece and of the last

  [[nodiscard]] PHASOR_HD int start(int piece) const {
    if (ends == 0 || piece == 0 || piece == count)
      return first + unit * static_cast<int>(static_cast<unsigned>(piece) * units / count);
    return first +
           unit * (ends + static_cast<int>(static_cast<unsigned>(piece - 1) * (units - 2 * ends) / (count - 2)));
  }
  // The cell that stands for any place: one a period away, or a ghost, whose fields are zero.
  [[nodiscard]] PHASOR_HD int cell_at(int place) const {
    return is_periodic ? 1 + wrapped(place - 1, cells) : clamped(place, 0, cells + 1);
  }
  [[nodiscard]] PHASOR_HD bool holds(int cell) const { return cell >= 1 && cell <= cells; }
};

// Those of an axis's layers that lie in a piece or its halo.
struct Slots {
  int first = 0;
  int count = 0;

  PHASOR_HD Slots(const LayerView& layer, const Pieces& axis, int piece)
      : first(before(layer, axis.start(piece) - axis.halo)),
        count(before(layer, axis.start(piece + 1) + axis.halo) - first) {}

 private:
  static PHASOR_HD int before(const LayerView& layer, int place) {
    return clamped(place - 1, 0, layer.depth) + clamped(place - layer.high, 0, layer.depth);
  }
};

struct Tiling {
  std::array<Pieces, 3> axes{};
  // The blocks of a launch must all run at once. If the GPU cannot hold them all, it takes a band of y at a time.
  int bands = 1;
  int media = 1;                    // the arrays of gains and keeps that there are
  int warps = 1;                    // of a block
  std::array<int, 2> most_slots{};  // of any tile, across x and y

  [[nodiscard]] PHASOR_HD int number(const Cell& tile) const {
    return (tile[2] * axes[1].count + tile[1]) * axes[0].count + tile[0];
  }
  [[nodiscard]] PHASOR_HD Cell tile(int number) const {
    return {number % axes[0].count, number / axes[0].count % axes[1].count, number / axes[0].count / axes[1].count};
  }
  [[nodiscard]] PHASOR_HD int tiles() const { return axes[0].count * axes[1].count * axes[2].count; }
  [[nodiscard]] PHASOR_HD int tile_rows_in_band() const { return axes[1].count / bands; }
  // The most that any block takes.
  [[nodiscard]] PHASOR_HD int turns() const { return ceil_div(axes[2].cells, axes[2].count) + 2 * kHalo - 1; }
};

// The quickest for a GPU with that many multiprocessors, each of which holds blocks_at_once(tiling). Nothing, if the
// grid's rows are not aligned, or if even one row of tiles is too much for it.
std::optional<Tiling> choose_tiling(const Grid& grid, int media, int multiprocessors,
                                    const std::function<int(const Tiling&)>& blocks_at_once);

}  // namespace phasor::waves3d
