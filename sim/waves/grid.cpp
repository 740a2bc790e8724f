#include "sim/waves/grid.h"

#include <fmt/format.h>

#include <cmath>

#include "sim/core/constants.h"
#include "sim/core/errors.h"
#include "sim/core/portable.h"

namespace phasor::waves {
namespace {

Axis make_axis(double size, double cell, Boundary boundary) {
  const int layer = boundary == Boundary::absorbing ? Axis::kLayerCells + Axis::kGapCells : 0;
  Axis axis{.boundary = boundary, .visible = static_cast<int>(std::lround(size / cell))};
  axis.first = axis.periodic() ? 0 : layer + 1;
  axis.total = axis.first + axis.visible + layer;
  const bool divides = std::abs(size / cell - axis.visible) < 1e-9 * axis.visible;
  axis.cell = divides || boundary == Boundary::absorbing ? cell : size / axis.visible;
  return axis;
}

// The smallest ε and the smallest μ may meet at an edge, so together they bound the speed.
double fastest_speed(const Scene& scene) {
  double epsilon = std::min(1.0, scene.background.epsilon);
  double mu = std::min(1.0, scene.background.mu);
  for (const Object& object : scene.objects) {
    epsilon = std::min(epsilon, object.material.epsilon);
    mu = std::min(mu, object.material.mu);
  }
  return kLightSpeed / std::sqrt(epsilon * mu);
}

}  // namespace

Grid::Grid(const Scene& scene) : polarization(scene.domain.polarization) {
  const Domain& domain = scene.domain;
  const Vec2 cells = domain.size / domain.cell;
  if (!(std::min(cells.x, cells.y) >= 0.5)) {
    throw InputError("the cell is larger than the domain; use a smaller cell");
  }
  if (std::max(cells.x, cells.y) > kLongestSide || cells.x * cells.y > kMostCells) {
    throw InputError(
        fmt::format("the grid would have {:.6g} × {:.6g} cells, and the limit is {} a side and {} in all; "
                    "use a larger cell or a smaller size",
                    cells.x, cells.y, kLongestSide, kMostCells));
  }
  x = make_axis(domain.size.x, domain.cell, domain.x_boundary);
  y = make_axis(domain.size.y, domain.cell, domain.y_boundary);
  pitch = round_up(x.total + 17, 32);  // a vector may overrun a row by 15, and each row needs a cell on its left
  dt = kCourant * std::min(x.cell, y.cell) / fastest_speed(scene);
  x.courant = kLightSpeed * dt / x.cell;
  y.courant = kLightSpeed * dt / y.cell;
}

double Grid::to_si(Component component) const {
  return sign(component) / scale(component) / (is_electric(component) ? 1 : kVacuumImpedance);
}

}  // namespace phasor::waves
