#include "sim/waves/grid/grid.h"

#include <fmt/format.h>

#include "sim/core/constants.h"
#include "sim/core/errors.h"
#include "sim/core/portable.h"
#include "sim/waves/model/scene.h"
#include "sim/waves/model/tones.h"

namespace phasor::waves {
namespace {

Axis make_axis(double size, double cell, Boundary boundary) {
  Axis axis{.boundary = boundary, .visible = static_cast<int>(std::lround(size / cell))};
  const bool divides = std::abs(size / cell - axis.visible) < 1e-9 * axis.visible;
  axis.cell = divides || boundary == Boundary::absorbing ? cell : size / axis.visible;
  return axis;
}

void add_ends(Axis& axis, const Axis& other) {
  constexpr int kMostInLine = 8;  // cells across a scene that is one-dimensional, and binds no wave
  const bool is_channel = other.boundary != Boundary::absorbing && (other.is_bloch || other.visible > kMostInLine);
  if (axis.boundary == Boundary::absorbing) axis.layer = is_channel ? Axis::kChannelLayerCells : Axis::kLayerCells;
  const int end = axis.layer > 0 ? axis.layer + Axis::kGapCells : 0;
  axis.first = axis.periodic() ? 0 : end + 1;
  axis.total = axis.first + axis.visible + end;
}

// The smallest ε and the smallest μ may meet at an edge, so together they bound the speed.
double fastest_speed(const Scene& scene) {
  if (scene.domain.top_speed > 0) return scene.domain.top_speed;
  double epsilon = std::min(1.0, scene.background.least_epsilon());
  double mu = std::min(1.0, scene.background.mu);
  for (const Object& object : scene.objects) {
    epsilon = std::min(epsilon, object.material.least_epsilon());
    mu = std::min(mu, object.material.mu);
  }
  return kLightSpeed / std::sqrt(epsilon * mu);
}

bool moves_centres(const Scene& scene) {
  const auto any = [&](const auto& holds) { return std::ranges::any_of(scene.objects, holds); };
  if (any([](const Object& each) { return each.conductor && each.conductor->model == Conductor::Model::sheet; }))
    return true;
  const bool electric = scene.domain.polarization == Polarization::hz;
  return any([](const Object& each) { return !each.is_wall() && !each.shape.follows_axes(); }) &&
         scene.has_material_that([&](const Material& each) { return each.has_memory(electric); });
}

// A difference over a turn of θ falls short of the slope by sin(θ/2) / (θ/2), in time as in space.
double slant_correction(const Scene& scene, double turn, double dt) {
  const auto shortfall = [](double angle) { return std::sin(angle / 2) / (angle / 2); };
  return turn == 0 ? 1 : shortfall(kTwoPi * dt / reference_period(scene)) / shortfall(turn);
}

}  // namespace

double Axis::layer_depth(double index) const {
  if (boundary != Boundary::absorbing) return 0;
  return std::max({layer + 0.5 - index, index - (total - layer - 0.5), 0.0}) / layer;
}

// The loss starts gently, for waves that meet the layer head on. It ends hundreds of times higher, for those that graze
// it and would otherwise cross it unharmed.
double Axis::layer_loss(double index) const {
  const double depth = layer_depth(index);
  if (ends_channel()) return channel_loss(courant, depth);
  return courant / Grid::kCourant * std::expm1(depth * depth * depth * (1.15 + 4.8 * depth * depth));
}

double Axis::channel_loss(double courant, double depth) {
  return courant / Grid::kCourant * std::expm1(std::pow(depth, 2.3) * (5 + 1.7 * std::pow(depth, 4)));
}

Grid::Grid(const Scene& scene)
    : polarization(scene.domain.polarization), wave(scene.domain.wave), speed(scene.domain.speed) {
  const Domain& domain = scene.domain;
  const Vec2 side = domain.stretch * domain.cell;
  const Vec2 cells{domain.size.x / side.x, domain.size.y / side.y};
  if (!(std::min(cells.x, cells.y) >= 0.5)) {
    throw InputError("the cell is larger than the domain; use a smaller cell");
  }
  if (std::max(cells.x, cells.y) > kLongestSide || cells.x * cells.y > kMostCells) {
    throw InputError(
        fmt::format("the grid would have {:.6g} × {:.6g} cells, and the limit is {} a side and {} in all; "
                    "use a larger cell or a smaller size",
                    cells.x, cells.y, kLongestSide, kMostCells));
  }
  x = make_axis(domain.size.x, side.x, domain.x_boundary);
  y = make_axis(domain.size.y, side.y, domain.y_boundary);
  for (Axis* axis : {&x, &y}) axis->is_bloch = axis->periodic() && (domain.has_bloch_edges() || scene.showing_mode());
  add_ends(x, y);
  add_ends(y, x);
  pitch = round_up(x.total + 17, 32);  // a vector may overrun a row by 15, and each row needs a cell on its left
  // Nothing varies across a string, so its rows count as square however close they are.
  const double row = wave == Wave::string ? std::max(x.cell, y.cell) : y.cell;
  dt = (moves_centres(scene) ? kFittedCourant : kCourant) * std::min(x.cell, row) / fastest_speed(scene);
  x.courant = speed * dt / x.cell * slant_correction(scene, domain.slant.x * x.cell, dt);
  y.courant = speed * dt / row * slant_correction(scene, domain.slant.y * y.cell, dt);
}

double Grid::to_si(Component component) const {
  return sign(component) / scale(component) /
         (is_electric(component) || wave != Wave::electromagnetic ? 1 : kVacuumImpedance);
}

}  // namespace phasor::waves
