#include "sim/waves/sources/currents.h"
#include "sim/waves/grid/medium.h"
#include "sim/waves/grid/stencil.h"
#include "sim/waves/model/scene.h"

namespace phasor::waves {

double SourceSetting::wavelength() const { return scene.domain.nominal_speed() / signal.frequency; }

void deposit(const Medium& medium, Component component, Vec2 point, std::complex<double> length,
             std::vector<Current>& currents) {
  const Grid& grid = medium.grid();
  const double strength =
      2 * grid.speed * grid.dt / (grid.x.cell * grid.y.cell) * grid.sign(component) / grid.scale(component);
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

std::vector<Injection> CurrentFeed::connect(const std::vector<Current>& currents) {
  std::vector<Injection> injections;
  for (const auto& [place, weight] : currents) {
    if (weight.real() != 0) injections.push_back({place, {0, static_cast<float>(weight.real())}});
    if (weight.imag() != 0) injections.push_back({place, {1, static_cast<float>(-weight.imag())}});
  }
  return injections;
}

}  // namespace phasor::waves
