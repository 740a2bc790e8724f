#include "app/scene/space/motion.h"

#include "app/scene/space/space_keys.h"
#include "sim/volume/props.h"

namespace phasor::edit {
namespace {

struct Rewriter {
  const Setup& setup;

  [[nodiscard]] double value(const Node& node, Dimension dimension) const {
    return Expression(node.text).evaluate_as(dimension, setup.scope);
  }
  // Of a list of two or three.
  [[nodiscard]] Vec3 values(const Node& list, Dimension dimension) const {
    return Vec3::of([&](int a) { return a < std::ssize(list.children) ? value(list.children[a], dimension) : 0; });
  }
  void set(Node& node, double wanted, Dimension dimension) const {
    const double grain =
        dimension == kLength ? std::pow(10.0, std::floor(std::log10(setup.space()->scene.cell / 10))) : 1e-4;
    if (std::abs(wanted - value(node, dimension)) < 1e-6 * grain) return;
    const Node written = document::scalar(format_quantity(std::round(wanted / grain) * grain + 0.0, dimension, 7));
    node.kind = written.kind;
    node.text = written.text;
  }
  void set(Node& list, Vec3 wanted, Dimension dimension) const {
    for (int axis = 0; Node& part : list.children) set(part, wanted[axis++], dimension);
  }
};

// The angles that Frame::turned() takes, in degrees.
Vec3 angles_of(const Frame& frame) {
  const auto& [x, y, z] = frame.axes;
  if (std::abs(x.z) > 1 - 1e-9) return Vec3{0, -std::copysign(kPi / 2, x.z), std::atan2(-y.x, y.y)} / kDegree;
  return Vec3{std::atan2(y.z, z.z), -std::asin(x.z), std::atan2(x.y, x.x)} / kDegree;
}

void turn_solid(const Rewriter& rewriter, Node& entry, const Frame& turn) {
  const std::string_view key = document::space_schema().entry.rotation.key;
  if (!entry.find(key)) entry.set(key, document::list(std::vector(3, document::scalar("0"))));
  Frame frame = Frame::turned(rewriter.values(*entry.find(key), kAngle) * kDegree);
  for (Vec3& axis : frame.axes) axis = turn.from_local(axis);
  rewriter.set(*entry.find(key), angles_of(frame), kAngle);
}

}  // namespace

void move_in_space(Document& document, const Setup& setup, int id, const SpaceMotion& motion) {
  const std::optional<Entry> found = locate(document, id);
  if (!found) return;
  const document::SpaceEntryKeys& keys = document::space_schema().entry;
  Node& entry = document.root.find(found->section->list.key)->children[found->index];
  const Rewriter rewriter{setup};
  const Frame turn = Frame::turned(motion.radians);
  const bool is_solid = found->section == &document::space_schema().objects;
  const auto move = [&](Node& point) {
    if (point.children.size() == 2 && motion.shift.z != 0) point.children.push_back(document::scalar("0"));
    const Vec3 arm = (rewriter.values(point, kLength) - motion.pivot) * motion.scale;
    rewriter.set(point, motion.pivot + (is_solid ? arm : turn.from_local(arm)) + motion.shift, kLength);
  };
  for (Node& value : entry.children) {
    const Property& key = *find_property(found->kind().properties, value.key);
    if (key.key == keys.direction.key || key.key == keys.polarization.key) {
      rewriter.set(value, turn.from_local(rewriter.values(value, kNumber)), kNumber);
    } else if (key.type == Property::Type::point && !key.is_fixed) {
      move(value);
    } else if (key.type == Property::Type::points) {
      std::ranges::for_each(value.children, move);
    } else if (key.type == Property::Type::pair && key.dimension == kLength) {
      rewriter.set(value, rewriter.values(value, kLength) * motion.scale, kLength);
    } else if (key.type == Property::Type::quantity && key.scale == Property::Scale::domain && motion.scale != 1) {
      const Node scaled = document::scalar(format_quantity(rewriter.value(value, kLength) * motion.scale, kLength, 3));
      value.kind = scaled.kind;
      value.text = scaled.text;
    }
  }
  if (is_solid && motion.radians != Vec3()) turn_solid(rewriter, entry, turn);
}

std::optional<Vec3> anchor_of(const waves3d::Scene& scene, int id) {
  if (const auto object = std::ranges::find(scene.objects, id, &waves3d::Object::id); object != scene.objects.end())
    return object->solid.center;
  if (const auto source = std::ranges::find(scene.sources, id, &waves3d::Source::id); source != scene.sources.end())
    return volume::anchor_of(*source, scene);
  const auto monitor = std::ranges::find(scene.monitors, id, &waves3d::Monitor::id);
  return monitor == scene.monitors.end() ? std::nullopt : volume::anchor_of(*monitor);
}

int object_along(const waves3d::Scene& scene, Vec3 from, Vec3 heading, double reach) {
  const Bounds3 room = scene.bounds().grown(reach);
  for (double gone = 0; gone < 4 * length(scene.size);) {
    const Vec3 place = from + heading * gone;
    double nearest = HUGE_VAL;
    for (const waves3d::Object& object : scene.objects | std::views::reverse) {
      const double distance = object.solid.distance(place);
      if (distance < reach && room.contains(place)) return object.id;
      nearest = std::min(nearest, distance);
    }
    gone += std::max({nearest, reach, length(room.nearest_to(place) - place)});
  }
  return 0;
}

}  // namespace phasor::edit
