#include "app/scene/schema/read_waves.h"

// What only a scene with periodic edges has.
namespace phasor::document {
namespace {

bool is_periodic_along(const waves::Domain& domain, Vec2 axis) {
  return (axis.x != 0 ? domain.x_boundary : domain.y_boundary) == waves::Boundary::periodic;
}

void check_orders(const TableReader& entry, const waves::Domain& domain, const waves::OrdersMonitor& orders) {
  const Property& to = schema().entry.to;
  const Vec2 way = orders.to - orders.from;
  if (std::abs(cross(way, orders.axis())) > 1e-9 * length(way)) entry.fail(to, "this line must run along x or along y");
  if (!is_periodic_along(domain, orders.axis()))
    entry.fail(
        to, "orders need periodic edges at both ends of this line; for a grating that ends, use a far_field monitor");
  const double periods = dot(domain.size, orders.axis()) / length(way);
  if (periods > 1 && std::abs(periods / std::round(periods) - 1) > 1e-3)
    entry.fail(to, "this line must span the domain, or one of the grating's periods that fill it");
}

}  // namespace

void read_periodic_monitor(const TableReader& entry, const waves::Scene& scene, waves::Monitor& monitor) {
  constexpr double kUsualTop = 0.8;  // in waves to a lattice vector
  if (const auto* orders = monitor.as<waves::OrdersMonitor>()) check_orders(entry, scene.domain, *orders);
  auto* bands = std::get_if<waves::BandsMonitor>(&monitor.kind);
  if (!bands) return;
  if (const std::optional<std::string> problem = bands->fit_lattice(scene.domain)) entry.fail({"lattice"}, *problem);
  const double spacing = length(bands->lattice[is_periodic_along(scene.domain, {1, 0}) ? 0 : 1]);
  if (monitor.band.count == 0) monitor.band = {0, kUsualTop * scene.domain.nominal_speed() / spacing, 1};
  if (monitor.band.to == monitor.band.from)
    entry.fail(schema().band.self, "a band diagram needs a range, with 'to' above 'from'");
}

void read_bloch_phase(const TableReader& file, waves::Scene& scene) {
  const Property& key = schema().domain.bloch;
  const TableReader domain = file.table(schema().domain.self);
  waves::set_bloch_phase(scene);
  if (domain.has(key)) scene.domain.bloch = domain.pair(key);
  for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}}) {
    if (dot(scene.domain.bloch, axis) != 0 && !is_periodic_along(scene.domain, axis))
      domain.fail(
          key,
          "only an axis with periodic edges has a Bloch phase; set domain.boundary, or make this 0 along the other");
  }
  if (const waves::BandsMonitor* bands = scene.showing_mode(); bands && bands->shown)
    scene.domain.bloch = bands->bloch_cycles(scene.domain, bands->shown->k);
  if (scene.domain.has_bloch_edges() &&
      scene.has_material_that([](const waves::Material& each) { return each.activity.is_nonlinear(); }))
    domain.fail(key,
                "a nonlinear medium has no one Bloch phase; make the period hold a whole number of a slanted wave's "
                "crests, or use a beam");
}

}  // namespace phasor::document
