#pragma once

#include <cstdint>

#include "sim/waves3d/model/scene.h"

// The fields are E and ηH, both in V/m. Each part of E lies on the edge that runs from its cell's lowest corner, its
// node, along its own axis. Each part of H lies in the middle of the face across its axis.
namespace phasor::waves3d {

// Into the solver's state: the parts of E, the parts of H, and then all else.
using Index = std::uint32_t;
using Cell = std::array<int, 3>;

// From one cell to just before another.
struct CellBox {
  Cell low{};
  Cell high{};

  [[nodiscard]] double size() const { return 1.0 * (high[0] - low[0]) * (high[1] - low[1]) * (high[2] - low[2]); }
  // The least that holds both.
  [[nodiscard]] CellBox with(CellBox other) const {
    if (size() == 0 || other.size() == 0) return size() == 0 ? other : *this;
    for (const int a : kAxes) {
      other.low[a] = std::min(low[a], other.low[a]);
      other.high[a] = std::max(high[a], other.high[a]);
    }
    return other;
  }
  [[nodiscard]] bool holds(Cell at) const {
    return std::ranges::all_of(kAxes, [&](int a) { return at[a] >= low[a] && at[a] < high[a]; });
  }
};

enum class Field : std::uint8_t { magnetic, electric };  // in the order of their updates

// The first and the last cell are ghosts. Unless the axis is periodic, there is a wall at the second node and the last.
struct Axis {
  static constexpr int kLayerCells = 8;
  static constexpr int kChannelLayerCells = 32;  // where another axis is closed, so that waves may be bound
  static constexpr int kGapCells = 2;            // between the layer and the picture, where a plane wave starts

  Boundary boundary = Boundary::absorbing;
  int visible = 0;
  int first = 0;
  int total = 0;
  double cell = 0;   // on a closed axis it is adjusted to divide the size exactly
  int layer = 0;     // its cells at each end
  double bloch = 0;  // the radians that the field gains across each period

  bool operator==(const Axis&) const = default;
  [[nodiscard]] bool periodic() const { return boundary == Boundary::periodic; }
  [[nodiscard]] bool absorbs() const { return boundary == Boundary::absorbing; }
  [[nodiscard]] double extent() const { return visible * cell; }
  [[nodiscard]] double position(double index) const { return (index - first - visible / 2.0) * cell; }
  [[nodiscard]] double index(double position) const { return position / cell + first + visible / 2.0; }
  // The cell that is no ghost and stands for that one. On a periodic axis only.
  [[nodiscard]] int wrap(int i) const { return periodic() ? 1 + ((i - 1) % visible + visible) % visible : i; }
};

struct Grid {
  static constexpr double kMostCells = 6e8;
  static constexpr int kSectorCells = 8;  // that a GPU reads or writes as one

  std::array<Axis, 3> axes;
  double cell = 0;  // the shortest side
  double dt = 0;
  int pitch = 0;  // from one row along x to the next

  // Throws InputError past the limit. If asked, each row that is not short starts on a sector.
  explicit Grid(const Scene& scene, bool aligns_rows = false);

  bool operator==(const Grid&) const = default;
  [[nodiscard]] Cell visible() const { return {axes[0].visible, axes[1].visible, axes[2].visible}; }
  [[nodiscard]] Index stride(int axis) const {
    return axis == 0 ? 1 : stride(axis - 1) * (axis == 1 ? pitch : axes[axis - 1].total);
  }
  [[nodiscard]] Index cells() const { return stride(3); }
  [[nodiscard]] double courant(int axis) const { return kLightSpeed * dt / axes[axis].cell; }
  [[nodiscard]] double cell_volume() const { return axes[0].cell * axes[1].cell * axes[2].cell; }
  [[nodiscard]] std::int64_t steps_in(double seconds) const { return std::llround(std::ceil(seconds / dt - 1e-6)); }
  // False for a ghost, or further out, unless the axis is periodic.
  [[nodiscard]] bool holds(Cell at) const {
    return std::ranges::all_of(kAxes,
                               [&](int a) { return axes[a].periodic() || (at[a] > 0 && at[a] < axes[a].total - 1); });
  }
  [[nodiscard]] Index offset(Cell at) const {
    return (static_cast<Index>(axes[2].wrap(at[2])) * axes[1].total + axes[1].wrap(at[1])) * pitch +
           axes[0].wrap(at[0]);
  }
  [[nodiscard]] bool has_bloch_edges() const { return std::ranges::count(axes, 0, &Axis::bloch) < 3; }
  // By which the field there leads that of the cell that stands for it.
  [[nodiscard]] double turn(Cell at) const {
    double sum = 0;
    for (const int a : kAxes) sum += axes[a].bloch * (at[a] - axes[a].wrap(at[a])) / axes[a].visible;
    return sum;
  }
  [[nodiscard]] Index index(Field field, int part, Cell at) const {
    return ((field == Field::electric ? 0 : 3) + part) * cells() + offset(at);
  }
  // How far that part lies from its node along an axis, in cells.
  static double shift(Field field, int part, int axis) {
    return (axis == part) == (field == Field::electric) ? 0.5 : 0;
  }
  [[nodiscard]] Vec3 node(Cell at) const {
    return Vec3::of([&](int a) { return axes[a].position(at[a]); });
  }
  [[nodiscard]] Vec3 position(Field field, int part, Cell at) const {
    return Vec3::of([&](int a) { return axes[a].position(at[a] + shift(field, part, a)); });
  }
};

// The plane of nodes across that axis from which a wave that starts at that point is sent.
inline int launch_plane(const Grid& grid, int normal, Vec3 point) {
  const Axis& axis = grid.axes[normal];
  return std::clamp(static_cast<int>(std::lround(axis.index(point[normal]))), 2, axis.total - 2);
}

inline Cell moved(Cell at, int axis, int by) {
  at[axis] += by;
  return at;
}

}  // namespace phasor::waves3d
