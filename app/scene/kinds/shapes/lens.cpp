#include "app/scene/kinds/kinds.h"

namespace phasor::document {
namespace {

double read_face(const TableReader& entry, const Property& radius, const Node& face, double height) {
  if (same_word(trimmed(face.text), kFlatFace)) return waves::Lens::kFlat;
  const double value = entry.evaluate(face, radius);
  if (height > 2 * std::abs(value))
    entry.fail(radius, R"(its size must be at least half of height; for no curve, write "flat")");
  return value;
}

// A face that bulges by s over a half height h has the radius (h² + s²) / 2s.
void add_face_handles(HandleMaker& maker, const waves::Lens& lens, const Property& radius) {
  const double half = lens.height / 2;
  const bool alike = maker.entry.node().find(radius.key)->is_scalar();
  for (const double side : {-1.0, 1.0}) {
    const double bulge = waves::Lens::bulge(side < 0 ? lens.front : lens.back, half);
    const double rim = lens.thickness() / 2 - bulge;
    maker.add_local({side * lens.thickness() / 2, 0}, "Curve",
                    [=, cell = maker.cell()](EntryEditor& entry, Vec2 to, const Snap& /*snap*/) {
                      const double wanted = std::clamp(side * to.x - rim, -half, half);
                      const double size = std::max(std::abs(wanted), half / 100);
                      const double dragged =
                          std::copysign(std::max(half + cell / 4, (half * half + size * size) / (2 * size)), wanted);
                      alike ? entry.slide(radius, dragged) : entry.set_item(radius, side < 0 ? 0 : 1, dragged);
                    });
  }
}

}  // namespace

ShapeDescriptor<waves::Lens> describe(const waves::Lens& /*kind*/) {
  const Property height = keys::extent("height", "Height", "From tip to tip", 0.6);
  const Property radius =
      keys::distance("radius", "Radius", "Of a face's curve: larger is flatter, and negative is concave", "", {},
                     {0.002, 1.5})
          .with(&Property::type, Property::Type::faces)
          .with(&Property::replaces, "focal_length");
  const Property focus =
      keys::distance("focal_length", "Focal length", "For rays near the axis; negative for a lens that spreads them",
                     "", {}, {0.05, 1.5})
          .with(&Property::replaces, "radius")
          .optional();
  const Property depth =
      keys::extent("thickness", "Thickness", "Along its axis. Left out, it is as thin as it can be", 0.2).optional();
  const auto handles = [=](HandleMaker& maker) {
    const auto object = std::ranges::find(maker.setup.scene.objects, maker.entry.node().id, &waves::Object::id);
    const auto* lens = object == maker.setup.scene.objects.end() ? nullptr : object->shape.as<waves::Lens>();
    if (!lens) return;
    const bool has_one_radius = maker.entry.has(radius) && maker.entry.node().find(radius.key)->is_scalar();
    const double most = 2 * std::min(std::abs(lens->front), std::abs(lens->back)) - maker.cell();
    for (const double side : {-1.0, 1.0}) {
      maker.add_local({0, side * lens->height / 2}, "Height",
                      [=, sign = lens->front, cell = maker.cell()](EntryEditor& entry, Vec2 to, const Snap& snap) {
                        const double dragged = snap.length(2 * std::abs(to.y));
                        entry.slide(height, has_one_radius ? dragged : std::min(dragged, most));
                        if (has_one_radius && dragged > most)
                          entry.slide(radius, std::copysign((dragged + cell) / 2, sign));
                      });
    }
    if (maker.entry.has(radius)) add_face_handles(maker, *lens, radius);
    maker.turn();
    if (!maker.entry.has(focus)) return;
    maker
        .add_local({lens->focal_length, 0}, "Focus",
                   [=](EntryEditor& entry, Vec2 to, const Snap& snap) { entry.slide(focus, snap.length(to.x)); })
        .look = edit::Handle::Look::point;
  };
  const auto finish = [=](const TableReader& entry, waves::Lens& lens) {
    lens.front = lens.back = waves::Lens::kFlat;
    if (entry.has(focus) && lens.focal_length == 0) entry.fail(focus, "this must not be zero");
    if (entry.has(focus)) return;
    if (!entry.has(radius)) entry.fail(radius, "a lens needs a radius or a focal_length");
    const std::span<const Node> faces = entry.required(radius).values();
    if (faces.empty() || faces.size() > 2)
      entry.fail(radius, "this takes one radius, or [front, back]; a decimal comma must be a point");
    lens.front = read_face(entry, radius, faces.front(), lens.height);
    lens.back = read_face(entry, radius, faces.back(), lens.height);
    if (lens.depth > 0 && lens.depth < lens.both_bulges() * (1 - 1e-3))
      entry.fail(depth, "faces so curved need at least " + format_quantity(lens.both_bulges(), kLength));
  };
  return {.name = "lens",
          .label = "Lens",
          .keys = {shape_center(),
                   radius,
                   {&waves::Lens::focal_length, focus},
                   {&waves::Lens::height, height},
                   {&waves::Lens::depth, depth},
                   shape_angle()},
          .glyph = kOutlineAlone,
          .handles = handles,
          .tools = {{"Lens",
                     "A -10 0 14 -45 45  A 10 0 14 135 225",
                     Gesture::line,
                     {0, 0.55},
                     "center = [<x>, <y>], height = <l>, radius = <0.9 * l>, angle = <°normal>",
                     kPlainIndex},
                    {"Diverging lens",
                     "A -16 0 14 -42 42  A 16 0 14 138 222  L -5.6 -9.4 5.6 -9.4  L -5.6 9.4 5.6 9.4",
                     Gesture::line,
                     {0, 0.8},
                     "center = [<x>, <y>], height = <l>, focal_length = <-1.1 * l>, angle = <°normal>",
                     kPlainIndex}},
          .finish = finish};
}

}  // namespace phasor::document
