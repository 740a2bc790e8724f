#include "sim/waves/grid/surfaces/reshaping.h"

namespace phasor::waves {
namespace {

// A film is a T of lumped parts. The nearest row of E along it moves onto it and takes its admittance; the H on each
// side takes its depth, and stands for the room between that row and the next.
void add_sheet(const Body& body, const Conductor& sheet, const Grid& grid, double unit, Vec2 point, Component component,
               Reshaping& reshaping) {
  const Bounds box = body.shape->bounds();
  const bool upright = box.size().x < box.size().y;
  const auto across = upright ? &Vec2::x : &Vec2::y;
  const auto along = upright ? &Vec2::y : &Vec2::x;
  const Axis& axis = upright ? grid.x : grid.y;
  const double half = grid.cell().*along / 2;
  const Vec2 local = point - body.shift;
  const double cover =
      (std::min(box.high.*along, local.*along + half) - std::max(box.low.*along, local.*along - half)) / (2 * half);
  if (cover < 1e-6) return;

  const double rows = grid.polarization == Polarization::ez ? 0 : 0.5;  // where E lies, from a centre
  const double index = axis.index(box.centre().*across + body.shift.*across) - rows;
  const double row = std::floor(index + 0.5 + 1e-6);
  const double offset = axis.index(point.*across) - rows - row;
  const bool faces_it = component == (upright ? kXFace : kYFace);
  if (std::abs(offset) < 0.25 && grid.is_electric(component))
    reshaping.loads.push_back({&sheet.admittance, cover * unit / axis.cell});
  if (std::abs(std::abs(offset) - 0.5) > 0.25) return;
  const double room = 1 - cover * (index - row) * 2 * offset;
  if (component != kCentre && !faces_it) {
    reshaping.open *= room;
  } else {
    reshaping.size *= room;
    Vec2 side = box.centre();
    side.*across += offset * axis.cell;
    reshaping.loads.push_back({&sheet.depth_from(side), cover * unit / axis.cell});
  }
}

// One centre held at zero acts as a wire of 0.1985 cells' radius, exp(−γ)/√8. Round a thinner one the field goes as
// log r, and the four faces make up the rest of that.
void add_wire(const Body& body, const Conductor& wire, const Grid& grid, double unit, Place place,
              Reshaping& reshaping) {
  constexpr double kOwnRadius = 0.1985;
  const Vec2 centre = body.shape->center + body.shift;
  const int dx = place.x - static_cast<int>(std::floor(grid.x.index(centre.x) + 0.5 + 1e-6));
  const int dy = place.y - static_cast<int>(std::floor(grid.y.index(centre.y) + 0.5 + 1e-6));
  if (place.component == kCentre) {
    if (dx == 0 && dy == 0) reshaping.open = 0;
    return;
  }
  const auto [along, aside] = place.component == kXFace ? std::pair(dx, dy) : std::pair(dy, dx);
  if (aside != 0 || (along != 0 && along != -1)) return;
  const double radius = body.shape->thickness() / 2;
  reshaping.size = std::max(0.5, reshaping.size + 2 / kPi * std::log(kOwnRadius * grid.x.cell / radius));
  reshaping.loads.push_back({&wire.depth, 2 / kPi * unit / radius});
}

}  // namespace

void add_thin_conductors(const Scene& scene, const Grid& grid, const GeometrySampler& geometry, Place place,
                         Reshaping& reshaping) {
  for (const Body& body : geometry.thin_conductors()) {
    const std::optional<Conductor>& conductor = body.object->conductor;
    if (!conductor) continue;
    if (conductor->model == Conductor::Model::wire) {
      add_wire(body, *conductor, grid, scene.domain.cell, place, reshaping);
      continue;
    }
    // It carries on through the absorbing layer that it runs into.
    Vec2 point = grid.position(place.component, place.x, place.y);
    const Vec2 size = body.shape->bounds().size();
    const auto along = size.x < size.y ? &Vec2::y : &Vec2::x;
    point.*along = geometry.inside(point).*along;
    // One that fills a period is there once, however far its images overlap.
    if ((along == &Vec2::x ? grid.x : grid.y).periodic() && size.*along >= scene.domain.size.*along) {
      if (body.shift.*along != 0) continue;
      point.*along = body.shape->center.*along;
    }
    add_sheet(body, *conductor, grid, scene.domain.cell, point, place.component, reshaping);
  }
}

}  // namespace phasor::waves
