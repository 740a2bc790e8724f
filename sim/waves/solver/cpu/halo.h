#pragma once

#include "sim/waves/solver/cpu/tile.h"

// Tiles change the state in place. So before any of them starts, each copies the part that its neighbours own.
namespace phasor::waves {

// The planes of state that a tile works on: the three fields, and then the bulk's.
class TilePlanes {
 public:
  TilePlanes(const Pass& pass, const CpuTile& tile) : pass_(pass), tile_(tile) {}

  [[nodiscard]] int count() const { return 3 + tile_.bulk_planes; }
  // The rows that a pass of so few steps needs.
  [[nodiscard]] Rect needed() const { return tile_.owned.grown(pass_.steps).within(tile_.area); }

  void save_halo(float* halo) const {
    for (int y = needed().y0; y < needed().y1; ++y) {
      for (int plane = 0; plane < count(); ++plane) {
        for (const auto& [from, to] : halo_of(y)) {
          read(plane, y, from, to, halo);
          halo += to - from;
        }
      }
    }
  }

  // Into a line that starts at the area's first column. Rows and planes must come in order, and `halo` moves along.
  void load(int plane, int y, const float*& halo, float* line) const {
    const Rect owned = tile_.owned;
    for (const auto& [from, to] : halo_of(y)) {
      std::copy_n(halo, to - from, line + (from - tile_.area.x0));
      halo += to - from;
    }
    if (y >= owned.y0 && y < owned.y1) read(plane, y, owned.x0, owned.x1, line + (owned.x0 - tile_.area.x0));
  }

  void store(int plane, int y, const float* line) const {
    const Rect part = Rect{tile_.owned.x0, y, tile_.owned.x1, y + 1}.within(extent(plane));
    if (!part.empty()) std::copy_n(line + (part.x0 - tile_.area.x0), part.width(), at(plane, part.x0, y));
  }

  // Has the cache fetch those columns of a row.
  void prefetch(int y, int from, int to) const {
    for (int plane = 0; plane < count(); ++plane) {
      const Rect part = Rect{from, y, to, y + 1}.within(extent(plane));
      const float* start = part.empty() ? nullptr : at(plane, part.x0, y);
      for (int x = 0; start && x < part.width(); x += 16) __builtin_prefetch(start + x, 0, 2);
    }
  }

 private:
  [[nodiscard]] std::array<std::pair<int, int>, 2> halo_of(int y) const {
    const Rect area = tile_.area;
    const Rect owned = tile_.owned;
    if (y < owned.y0 || y >= owned.y1) return {{{area.x0, area.x1}, {area.x1, area.x1}}};
    return {{{area.x0, owned.x0}, {owned.x1, area.x1}}};
  }
  [[nodiscard]] Rect extent(int plane) const {
    return plane < 3 ? Rect{0, 0, pass_.x.total, pass_.y.total} : pass_.bulk.box;
  }
  [[nodiscard]] float* at(int plane, int x, int y) const {
    return plane < 3 ? pass_.in.field[plane] + pass_.offset(x, y) : pass_.in.bulk + pass_.bulk.offset(plane - 3, x, y);
  }

  // Across any seam. Where the plane does not reach, nothing is written.
  void read(int plane, int y, int from, int to, float* values) const {
    const int row = pass_.y.resolve(y);
    while (from < to) {
      const int x = pass_.x.resolve(from);
      const int length = std::min(to - from, pass_.x.total - x);
      const Rect part = Rect{x, row, x + length, row + 1}.within(extent(plane));
      if (!part.empty()) std::copy_n(at(plane, part.x0, row), part.width(), values + (part.x0 - x));
      from += length;
      values += length;
    }
  }

  const Pass& pass_;
  const CpuTile& tile_;
};

}  // namespace phasor::waves
