#include "sim/waves/sources/currents.h"

#include <cmath>

#include "sim/core/constants.h"
#include "sim/waves/grid/stencil.h"

namespace phasor::waves {
namespace {

constexpr int kPiecesPerCell = 4;

// Adds a piece of a current sheet that is `length` long.
void deposit(const Medium& medium, Component component, Vec2 point, std::complex<double> length,
             std::vector<Current>& currents) {
  const Grid& grid = medium.grid();
  const double strength =
      2 * kLightSpeed * grid.dt / (grid.x.cell * grid.y.cell) * grid.sign(component) / grid.scale(component);
  // Shared by a cubic, a current between cells is as strong as one on a cell. But it must not reach across an edge.
  std::vector<WeightedPlace> places = smooth_stencil(grid, component, point);
  const auto is_alike = [&](const WeightedPlace& each) {
    return medium.gain(each.place) == medium.gain(places[0].place);
  };
  const auto is_open = [&](const WeightedPlace& each) {
    return medium.gain({each.place.y, each.place.x, kXFace}) > 0 &&
           medium.gain({each.place.y, each.place.x, kYFace}) > 0;
  };
  if (!std::ranges::all_of(places, is_alike) || !std::ranges::all_of(places, is_open))
    places = stencil(grid, component, point);
  for (const auto& [place, weight] : places) {
    currents.push_back({place, length * strength * weight * static_cast<double>(medium.gain(place))});
  }
}

// A line that reaches an absorbing edge carries straight on through the layer, as an object does.
Vec2 carried_through(const Grid& grid, Vec2 end, Vec2 outward) {
  const auto leaves = [](const Axis& axis, double position, double heading) {
    return axis.boundary == Boundary::absorbing && position * heading > 0 && std::abs(heading) > 0.5 &&
           std::abs(position) >= (axis.extent() - axis.cell) / 2;
  };
  if (!leaves(grid.x, end.x, outward.x) && !leaves(grid.y, end.y, outward.y)) return end;
  return end + outward * (2 * (Axis::kLayerCells + Axis::kGapCells + 1) * grid.x.cell);
}

}  // namespace

std::vector<Current> point_currents(const Medium& medium, Vec2 center, double frequency) {
  std::vector<Current> currents;
  deposit(medium, kCentre, center, kLightSpeed / frequency, currents);
  return currents;
}

std::vector<Current> dipole_currents(const Medium& medium, const Source& source) {
  const double wavelength = kLightSpeed / source.signal.frequency;
  std::vector<Current> currents;
  deposit(medium, kYFace, source.center, wavelength * source.heading.x, currents);
  deposit(medium, kXFace, source.center, wavelength * source.heading.y, currents);
  return currents;
}

std::vector<Current> array_currents(const Medium& medium, const Source& source) {
  std::vector<Current> currents;
  for (int i = 0; i < source.count; ++i) {
    const double lag = source.phase_step * (i - (source.count - 1) / 2.0);
    deposit(medium, kCentre, source.element(i), std::polar(kLightSpeed / source.signal.frequency, lag), currents);
  }
  return currents;
}

std::vector<Current> line_currents(const Medium& medium, Vec2 from, Vec2 to) {
  const Grid& grid = medium.grid();
  const Vec2 heading = normalized(to - from);
  const Vec2 shift = grid.into_period(from, to);
  from = carried_through(grid, from + shift, heading * -1);
  to = carried_through(grid, to + shift, heading);
  // On a periodic axis, only the part within one period counts.
  const auto half = [](const Axis& axis) {
    return (axis.boundary == Boundary::absorbing ? axis.total : axis.visible) * axis.cell / 2;
  };
  const Span span = clip_segment(from, to, Vec2{half(grid.x), half(grid.y)} * (1 + 1e-12));
  const double inside = (span.to - span.from) * length(to - from);
  std::vector<Current> currents;
  const int pieces = kPiecesPerCell * static_cast<int>(std::ceil(std::max(0.0, inside) / grid.x.cell - 1e-6));
  for (int i = 0; i < pieces; ++i) {
    deposit(medium, kCentre, from + (to - from) * (span.from + (span.to - span.from) * (i + 0.5) / pieces),
            inside / pieces, currents);
  }
  return currents;
}

}  // namespace phasor::waves
