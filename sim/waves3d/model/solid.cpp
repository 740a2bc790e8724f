#include "sim/waves3d/model/solid.h"

namespace phasor::waves3d {
namespace {

double drawn_out(double flat_distance, double z, double length) {
  const double past = std::abs(z) - length / 2;
  return flat_distance > 0 && past > 0 ? std::sqrt(flat_distance * flat_distance + past * past)
                                       : std::max(flat_distance, past);
}

double distance_from(const Box& box, Vec3 p) {
  return drawn_out(waves::box_distance({p.x, p.y}, {box.size.x, box.size.y}), p.z, box.size.z);
}
double distance_from(const Sphere& sphere, Vec3 p) { return length(p) - sphere.radius; }
double distance_from(const Cylinder& cylinder, Vec3 p) {
  return drawn_out(length(Vec2{p.x, p.y}) - cylinder.radius, p.z, cylinder.length);
}
double distance_from(const Extrusion& extrusion, Vec3 p) {
  return drawn_out(extrusion.shape.distance({p.x, p.y}), p.z, extrusion.length);
}
double distance_from(const Wire& wire, Vec3 p) {
  double nearest = HUGE_VAL;
  for (std::size_t i = 1; i < wire.points.size(); ++i)
    nearest = std::min(nearest, distance_to_segment(p, wire.points[i - 1], wire.points[i]));
  return nearest - wire.radius;
}

double distance_from(const Model& model, Vec3 p) { return model.width * model.mesh->distance(p / model.width); }

Bounds3 bounds_of(const Model& model) { return Bounds3::about({}, model.mesh->bounds().size() * model.width); }
Bounds3 bounds_of(const Box& box) { return Bounds3::about({}, box.size); }
Bounds3 bounds_of(const Sphere& sphere) { return Bounds3().with({}).grown(sphere.radius); }
Bounds3 bounds_of(const Cylinder& cylinder) {
  return Bounds3::about({}, {2 * cylinder.radius, 2 * cylinder.radius, cylinder.length});
}
Bounds3 bounds_of(const Extrusion& extrusion) {
  const auto [low, high] = extrusion.shape.bounds();
  return {{low.x, low.y, -extrusion.length / 2}, {high.x, high.y, extrusion.length / 2}};
}
Bounds3 bounds_of(const Wire& wire) {
  Bounds3 all;
  for (const Vec3 point : wire.points) all = all.with(point);
  return all.grown(wire.radius);
}

int flattest_axis(const Box& box) {
  return std::ranges::min(kAxes, {}, [&](int axis) { return box.size[axis]; });
}

}  // namespace

double Solid::distance(Vec3 point) const {
  return std::visit([local = frame.to_local(point - center)](const auto& own) { return distance_from(own, local); },
                    kind);
}

Bounds3 Solid::local_bounds() const {
  return std::visit([](const auto& own) { return bounds_of(own); }, kind);
}

Bounds3 Solid::bounds() const {
  const Bounds3 local = local_bounds();
  if (as<Sphere>()) return Bounds3::about(center, local.size());
  Bounds3 all;
  for (unsigned corner = 0; corner < 8; ++corner) all = all.with(place(local.corner(corner)));
  return all;
}

std::optional<Solid::Slab> Solid::slab() const {
  if (as<Sphere>() || as<Wire>() || as<Model>()) return std::nullopt;
  const int axis = as<Box>() ? flattest_axis(*as<Box>()) : 2;
  return Slab{frame.axes[axis], local_bounds().size()[axis]};
}

Solid Solid::with_thickness(double thickness) const {
  Solid copy = *this;
  if (auto* box = std::get_if<Box>(&copy.kind)) box->size[flattest_axis(*box)] = thickness;
  if (auto* cylinder = std::get_if<Cylinder>(&copy.kind)) cylinder->length = thickness;
  if (auto* extrusion = std::get_if<Extrusion>(&copy.kind)) extrusion->length = thickness;
  return copy;
}

std::optional<Wire> Solid::as_wire() const {
  std::optional<Wire> wire;
  if (as<Wire>()) wire = *as<Wire>();
  if (const auto* rod = as<Cylinder>(); rod && rod->length > 4 * rod->radius)
    wire = {{{0, 0, -rod->length / 2}, {0, 0, rod->length / 2}}, rod->radius};
  if (wire) std::ranges::transform(wire->points, wire->points.begin(), [&](Vec3 point) { return place(point); });
  return wire;
}

bool Solid::is_even_along(int axis) const {
  const auto follows = [&](Vec3 own) { return std::abs(own[axis]) > 1 - 1e-12; };
  return as<Box>() ? std::ranges::any_of(frame.axes, follows) : slab() && follows(frame.axes[2]);
}

}  // namespace phasor::waves3d
