#include <fmt/format.h>

#include <algorithm>

#include "app/scene/document/drawing.h"
#include "app/scene/schema/read_waves.h"
#include "sim/core/constants.h"
#include "sim/core/text.h"

namespace phasor::document {
namespace {

using waves::Shape;
using Kind = Shape::Kind;

void read_slits(const TableReader& fields, Shape& shape) {
  shape.slit_count = fields.integer("count");
  shape.slit_width = fields.quantity("width");
  shape.spacing =
      shape.slit_count > 1 ? fields.quantity("spacing") : fields.optional_quantity("spacing").value_or(shape.size.y);
  for (const int slit : fields.integers("covered")) shape.covered.push_back(slit - 1);
  std::ranges::sort(shape.covered);
}

const Drawing& drawing_of(const TableReader& fields) {
  const Node& image = fields.required("image");
  if (!image.drawing) fields.fail("image", "this must be the path of a PNG file, in quotes");
  return *image.drawing;
}

Shape read_shape(const TableReader& fields) {
  Shape shape{.kind = static_cast<Kind>(fields.choice("shape"))};
  if (shape.kind == Kind::stroke) return waves::make_stroke(fields.points("points", 1), fields.quantity("width"));
  if (shape.kind == Kind::polygon) return waves::make_polygon(fields.points("points", 3));
  shape.center = fields.pair("center");
  if (fields.has("angle")) shape.turn = direction(fields.quantity("angle") * kDegree);
  if (fields.takes("size")) shape.size = fields.pair("size");
  if (fields.takes("height")) shape.size.y = fields.quantity("height");
  if (fields.takes("thickness")) shape.size.x = fields.quantity("thickness");
  for (const auto& [key, member] : {std::pair("radius", &Shape::radius),
                                    {"inner_radius", &Shape::inner_radius},
                                    {"focal_length", &Shape::focal_length}}) {
    if (fields.takes(key)) shape.*member = fields.quantity(key);
  }
  if (shape.kind == Kind::ring && shape.inner_radius >= shape.radius)
    fields.fail("inner_radius", "this must be less than radius");
  if (shape.kind == Kind::lens && shape.size.y > 2 * shape.radius)
    fields.fail("radius", "this must be at least half of height");
  if (shape.kind == Kind::slits) {
    read_slits(fields, shape);
  } else if (shape.kind == Kind::lattice) {
    shape.spacing = fields.quantity("spacing");
    shape.hexagonal = fields.word("pattern") == "hexagonal";
  } else if (shape.kind == Kind::image) {
    const picture::Size pixels = drawing_of(fields).size();
    shape.size = Vec2{1, 1.0 * pixels.height / pixels.width} * fields.quantity("width");
  }
  return shape;
}

waves::Material material_of(const TableReader& owner, const Shape& shape, const waves::Material& background,
                            waves::MaterialResolver& names) {
  if (!owner.has("material")) owner.fail("material", "this key is missing; add one such as material = \"glass\"");
  if (same_word(owner.node().text_of("material"), kBackground)) return background;
  const Bounds box = shape.bounds();
  const bool centred = shape.kind != Kind::polygon && shape.kind != Kind::stroke && shape.kind != Kind::parabola;
  return read_material(owner, "material", centred ? Bounds::about(shape.center, box.size()) : box, names);
}

}  // namespace

std::vector<waves::Object> read_object(const TableReader& fields, const waves::Material& background,
                                       waves::MaterialResolver& names) {
  const Shape shape = read_shape(fields);
  static_cast<void>(fields.text("name"));
  std::vector<waves::Object> objects;
  std::vector<picture::Pixel> inks;
  const auto add = [&](const TableReader& owner, picture::Pixel ink) {
    objects.push_back(
        {shape, material_of(owner, shape, background, names), fields.flag("in_reference"), fields.node().id});
    inks.push_back(ink);
  };
  for (const TableReader& shade : shape.kind == Kind::image ? fields.nested("shades") : std::vector<TableReader>()) {
    const std::string colour = shade.required_text("color");
    add(shade.has("material") || !fields.has("material") ? shade : fields,
        shade.at("color", [&] { return picture::parse_colour(colour); }));
  }
  if (objects.empty()) add(fields, picture::to_pixel({}));
  if (shape.kind == Kind::image) {
    const std::vector<waves::SharedFigure> figures =
        fields.at("image", [&] { return drawing_of(fields).figures(inks); });
    for (std::size_t i = 0; i < objects.size(); ++i) objects[i].shape.figure = figures[i];
  }
  if (!fields.flag("enabled")) objects.clear();
  return objects;
}

}  // namespace phasor::document
