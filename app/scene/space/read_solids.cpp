#include "app/scene/space/read_space.h"
#include "app/scene/space/space_keys.h"

namespace phasor::document {
namespace {

waves3d::Solid read_wire(const TableReader& entry) {
  constexpr std::size_t kMostWirePoints = 10000;
  const Property& key = schema().entry.points;
  const Node& points = entry.required(key);
  if (points.kind != Node::Kind::list || points.children.size() < 2 || points.children.size() > kMostWirePoints)
    entry.fail(key, "this takes a list of 2 to 10000 points, [[x, y, z], [x, y, z], ...]");
  waves3d::Wire wire{.radius = entry.quantity(space_schema().entry.radius)};
  Bounds3 box;
  for (const Node& point : points.children) {
    const Vec3 place = read_triple(entry, point, key);
    if (wire.points.empty() || place != wire.points.back()) wire.points.push_back(place);
    box = box.with(place);
  }
  if (wire.points.size() < 2) entry.fail(key, "these must not all be the same");
  for (Vec3& point : wire.points) point = point - box.centre();
  return {wire, box.centre()};
}

waves3d::Solid read_cylinder(const TableReader& entry) {
  const Vec3 from = read_triple(entry, schema().entry.from);
  const Vec3 to = read_triple(entry, schema().entry.to);
  if (from == to) entry.fail(schema().entry.to, "this must differ from 'from'");
  const Frame facing = Frame::facing(to - from);
  return {waves3d::Cylinder{entry.quantity(space_schema().entry.radius), length(to - from)},
          (from + to) / 2,
          {{facing.axes[1], facing.axes[2], facing.axes[0]}}};
}

// It is at the height of its centre, or of its first point.
waves3d::Solid read_extrusion(const TableReader& entry, waves::Shape shape) {
  const EntryKeys& key = schema().entry;
  const Vec2 middle = entry.has(key.center) ? shape.center : shape.bounds().centre();
  const Node* place = entry.node().find(entry.has(key.center) ? key.center.key : key.from.key);
  if (!place && entry.has(key.points)) place = entry.required(key.points).children.data();
  const double z = place && place->children.size() == 3 ? entry.evaluate(place->children[2], key.center) : 0;
  shape.center = shape.center - middle;
  return {waves3d::Extrusion{std::move(shape), entry.quantity(space_schema().entry.extrude)}, {middle.x, middle.y, z}};
}

waves3d::Solid read_placed_model(const TableReader& entry) {
  constexpr double kMillimetre = 1e-3;
  const SpaceEntryKeys& key = space_schema().entry;
  const Drawing* drawing = entry.required(key.model).drawing.get();
  if (!drawing) entry.fail(key.model, "this must be the path of an STL file, in quotes");
  const double width = entry.has(key.width) ? entry.quantity(key.width) : drawing->mesh()->first_width() * kMillimetre;
  return {waves3d::Model{drawing->mesh(), width}, read_triple(entry, schema().entry.center)};
}

waves3d::Solid read_unturned(const TableReader& entry, const waves::Shape& flat) {
  const SpaceEntryKeys& key = space_schema().entry;
  const std::string& kind = entry.option(space_schema().objects.chooser).name;
  if (kind == "wire") return read_wire(entry);
  if (kind == "model") return read_placed_model(entry);
  if (kind == "cylinder") return read_cylinder(entry);
  if (kind == "sphere") return {waves3d::Sphere{entry.quantity(key.radius)}, read_triple(entry, schema().entry.center)};
  if (kind == "box") return {waves3d::Box{read_triple(entry, key.size)}, read_triple(entry, schema().entry.center)};
  return read_extrusion(entry, flat);
}

void read_electrons(const TableReader& reader, waves3d::Material& material) {
  const SpaceMaterialKeys& key = space_schema().material;
  waves3d::Electrons electrons{reader.quantity(key.axial_conductivity)};
  if (reader.has(key.cyclotron)) {
    std::vector<waves::Pole>& poles = material.plain.poles;
    if (!reader.has(schema().drude.self)) reader.fail(key.cyclotron, "this needs a drude term, whose electrons circle");
    electrons.cyclotron = reader.quantity(key.cyclotron);
    electrons.plasma = poles.front();
    poles.erase(poles.begin());
  }
  if (electrons != waves3d::Electrons()) material.electrons = electrons;
}

}  // namespace

Vec3 read_triple(const TableReader& reader, const Node& value, const Property& key) {
  if (value.kind != Node::Kind::list || value.children.size() != 3) {
    reader.fail(key, value.children.size() > 3 ? "this takes three values, [x, y, z]; a decimal comma must be a point"
                                               : "domain.size has three values, so this takes three too: [x, y, z]");
  }
  return Vec3::of([&](int axis) { return reader.evaluate(value.children[axis], key); });
}

Vec3 read_triple(const TableReader& reader, const Property& key) {
  if (reader.has(key) || key.fallback.empty()) return read_triple(reader, reader.required(key), key);
  return Vec3{1, 1, 1} * reader.quantity(key);
}

Vec3 read_direction(const TableReader& reader, const Property& key) {
  const Vec3 given = read_triple(reader, key);
  if (largest(given) == 0) reader.fail(key, "this must not be zero; [0, 0, 1] points along z");
  // So that cos(90 deg) is zero.
  return normalized(Vec3::of(
      [&](int axis) { return std::abs(given[axis]) < 1e-12 * largest(given) ? 0 : given[axis] / largest(given); }));
}

waves3d::Material read_space_material(const TableReader& owner, const Property& key, waves::Material plain) {
  using Kind = waves::Material::Kind;
  if (plain.kind != Kind::ordinary && plain.kind != Kind::metal)
    owner.fail(key, "this is only for two dimensions; use a material with some conductivity");
  if (plain.grading || plain.activity != waves::Activity() || !plain.mu_poles.empty())
    owner.fail(key, "grading, nonlinearity, gain, change in time and a dispersive mu are only for two dimensions");
  waves3d::Material material{std::move(plain)};
  if (!owner.has(key) || owner.required(key).is_scalar()) return material;
  const SpaceMaterialKeys& keys = space_schema().material;
  const MaterialKeys& flat = schema().material;
  const TableReader reader = owner.table(key.with(&Property::inner, &keys.properties));
  if (reader.has(keys.axis) && reader.has(flat.angle)) reader.fail(keys.axis, "give either axis or angle, not both");
  material.axes = reader.has(keys.axis) ? Frame::facing(read_direction(reader, keys.axis))
                                        : Frame::turned({0, 0, reader.quantity(flat.angle) * kDegree});
  const Property& given = reader.has(flat.index) ? flat.index : flat.epsilon;
  if (reader.has(given) && !reader.required(given).is_scalar()) {
    const Vec3 values = read_triple(reader, given);
    if (reader.has(flat.extinction)) reader.fail(flat.extinction, "this goes with one plain index; use conductivity");
    material.principal =
        Vec3::of([&](int a) { return &given == &flat.index ? values[a] * values[a] / material.plain.mu : values[a]; });
  }
  read_electrons(reader, material);
  return material;
}

waves3d::Solid read_solid(const TableReader& entry, const waves::Shape& flat) {
  waves3d::Solid solid = read_unturned(entry, flat);
  const Frame turn = Frame::turned(read_triple(entry, space_schema().entry.rotation) * kDegree);
  for (Vec3& axis : solid.frame.axes) {
    const Vec3 turned = turn.from_local(axis);
    axis = Vec3::of([&](int a) { return std::abs(turned[a]) < 1e-12 ? 0 : turned[a]; });
  }
  return solid;
}

}  // namespace phasor::document
