#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/waves/model/domain.h"

namespace phasor::waves {

// The three places in a cell that hold a field. With a = c·dt/dx and b = c·dt/dy, and η the impedance of vacuum:
//            centre   x_face (right)   y_face (top)
//   in Ez    Ez        a·ηHy           −b·ηHx
//   in Hz    ηHz      −a·Ey             b·Ex
//   else     p        −a·Z·vx          −b·Z·vy
// Both polarisations then share one update, with ε and μ exchanged, and so do sound's pressure and velocity.
enum Component : std::uint8_t { kCentre, kXFace, kYFace };
inline constexpr std::array<Component, 3> kComponents{kCentre, kXFace, kYFace};

// Cells [x0, x1) × [y0, y1).
struct Rect {
  int x0 = 0;
  int y0 = 0;
  int x1 = 0;
  int y1 = 0;

  bool operator==(const Rect&) const = default;
  [[nodiscard]] constexpr int width() const { return x1 - x0; }
  [[nodiscard]] constexpr int height() const { return y1 - y0; }
  [[nodiscard]] constexpr bool empty() const { return x1 <= x0 || y1 <= y0; }
  [[nodiscard]] constexpr bool contains(int x, int y) const { return x >= x0 && x < x1 && y >= y0 && y < y1; }
  [[nodiscard]] constexpr Rect grown(int by) const { return {x0 - by, y0 - by, x1 + by, y1 + by}; }
  [[nodiscard]] Rect within(Rect limit) const {
    return {std::max(x0, limit.x0), std::max(y0, limit.y0), std::min(x1, limit.x1), std::min(y1, limit.y1)};
  }
  [[nodiscard]] Rect joined(Rect other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(x0, other.x0), std::min(y0, other.y0), std::max(x1, other.x1), std::max(y1, other.y1)};
  }
};

// Unless the axis is periodic, cell 0 and the cell past the last hold no field. An absorbing axis then has, at each
// end, its layer and a gap of plain cells in which a plane wave can start out of sight.
struct Axis {
  static constexpr int kLayerCells = 16;
  // In a channel, whose other axis is closed, waves can be bound for ever. The thin layer would amplify their tails.
  static constexpr int kChannelLayerCells = 32;
  static constexpr int kGapCells = 3;

  Boundary boundary = Boundary::absorbing;
  int visible = 0;  // cells that the user sees
  int first = 0;    // the first of those
  int total = 0;
  int layer = 0;          // cells at each end that absorb
  double cell = 0;        // metres; on a closed axis it is adjusted to divide the size exactly
  double courant = 0;     // c·dt / cell, nudged along Domain::slant
  bool is_bloch = false;  // it is periodic, and the field is complex

  bool operator==(const Axis&) const = default;
  [[nodiscard]] bool periodic() const { return boundary == Boundary::periodic; }
  [[nodiscard]] bool ends_channel() const { return layer == kChannelLayerCells; }
  [[nodiscard]] double extent() const { return visible * cell; }
  [[nodiscard]] double position(double index) const { return (index - first - (visible - 1) / 2.0) * cell; }
  [[nodiscard]] double index(double position) const { return position / cell + first + (visible - 1) / 2.0; }
  // How far into the absorbing layer that is, from 0 to 1.
  [[nodiscard]] double layer_depth(double index) const;
  // The absorbing layer's σ·dt/ε₀; zero outside it.
  [[nodiscard]] double layer_loss(double index) const;
  static double channel_loss(double courant, double depth);
};

struct Grid {
  static constexpr double kCourant = 0.7;
  static constexpr double kFittedCourant = 0.6;  // where centres move onto an edge, some come closer than a cell
  static constexpr double kMostCells = 1 << 30;
  static constexpr int kLongestSide = 65000;

  Axis x;
  Axis y;
  int pitch = 0;  // floats from one row to the next
  double dt = 0;
  Polarization polarization = Polarization::ez;
  Wave wave = Wave::electromagnetic;
  double speed = 0;  // the domain's

  // Chooses the cells and a stable time step. Throws InputError past the limits.
  explicit Grid(const Scene& scene);

  bool operator==(const Grid&) const = default;
  [[nodiscard]] bool is_complex() const { return x.is_bloch || y.is_bloch; }
  // What takes a line's middle into the period about the origin.
  [[nodiscard]] Vec2 into_period(Vec2 from, Vec2 to) const {
    const auto shift = [](const Axis& axis, double middle) {
      return axis.periodic() ? -axis.extent() * std::trunc(middle / axis.extent() + std::copysign(0.5 - 1e-9, middle))
                             : 0;
    };
    return {shift(x, (from.x + to.x) / 2), shift(y, (from.y + to.y) / 2)};
  }
  [[nodiscard]] std::int64_t steps_in(double seconds) const {
    return static_cast<std::int64_t>(std::ceil(seconds / dt - 1e-6));
  }
  [[nodiscard]] Rect all() const { return {0, 0, x.total, y.total}; }
  [[nodiscard]] Rect visible() const { return {x.first, y.first, x.first + x.visible, y.first + y.visible}; }
  [[nodiscard]] std::size_t plane_size() const { return offset(0, y.total); }
  [[nodiscard]] std::size_t offset(int i, int j) const { return static_cast<std::size_t>(j) * pitch + i; }
  [[nodiscard]] Vec2 cell() const { return {x.cell, y.cell}; }
  // From a centre to the next one across that face.
  [[nodiscard]] Vec2 across(Component face) const { return face == kXFace ? Vec2{x.cell, 0} : Vec2{0, y.cell}; }
  // The visible region in squares as wide as a cell's shorter side: the pixels that a picture can use.
  [[nodiscard]] Vec2 squares() const {
    const double aspect = x.cell / y.cell;
    return {x.visible * (aspect > 1.2 ? aspect : 1), y.visible / (aspect < 1 / 1.2 ? aspect : 1)};
  }
  [[nodiscard]] Vec2 position(Component component, int i, int j) const {
    return {x.position(i + (component == kXFace ? 0.5 : 0)), y.position(j + (component == kYFace ? 0.5 : 0))};
  }
  [[nodiscard]] bool is_electric(Component component) const {
    return (component == kCentre) == (polarization == Polarization::ez);
  }
  // 1 or −1, as in the table above.
  [[nodiscard]] double sign(Component component) const {
    if (wave != Wave::electromagnetic) return component == kCentre ? 1 : -1;
    return component == (polarization == Polarization::ez ? kYFace : kXFace) ? -1 : 1;
  }
  // The faces that hold the in-plane field's x and y parts. Light's lies along its face, and a velocity crosses it.
  [[nodiscard]] std::array<Component, 2> vector_faces() const {
    return wave == Wave::electromagnetic ? std::array{kYFace, kXFace} : std::array{kXFace, kYFace};
  }
  // 1, a or b, as in the table above.
  [[nodiscard]] double scale(Component component) const {
    return component == kCentre ? 1 : (component == kXFace ? x.courant : y.courant);
  }
  // Turns a stored value into V/m or A/m: Ez, Hy, Hx or Hz, Ey, Ex. A velocity comes out times the domain's impedance.
  [[nodiscard]] double to_si(Component component) const;
};

}  // namespace phasor::waves
