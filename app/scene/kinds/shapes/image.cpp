#include "app/scene/kinds/kinds.h"

namespace phasor::document {

ShapeDescriptor<waves::ImageShape> describe(const waves::ImageShape& /*kind*/) {
  const Property width = keys::extent("width", "Width", "Of the whole image; its height follows", 2);
  const auto handles = [=](HandleMaker& maker) {
    const picture::Size pixels = maker.entry.node().find(schema().entry.image.key)->drawing->size();
    maker.scalers(Vec2{1, 1.0 * pixels.height / pixels.width} * maker.entry.number(width)).turn();
  };
  // Each shade gets its figure when the objects are made.
  const auto finish = [=](const TableReader& entry, waves::ImageShape& image) {
    const Drawing* drawing = entry.required(schema().entry.image).drawing.get();
    if (!drawing) entry.fail(schema().entry.image, "this must be the path of a picture, in quotes");
    image.size = Vec2{1, 1.0 * drawing->size().height / drawing->size().width} * entry.quantity(width);
  };
  return {.name = "image",
          .label = "Image",
          .keys = {shape_center(), schema().entry.image, width, schema().shade.self.with(&Property::is_fixed, true),
                   shape_angle()},
          .glyph = [](const auto& /*shape*/) { return Glyph{.hides_outline = true}; },
          .handles = handles,
          .tools = std::initializer_list<Tool>(),
          .finish = finish};
}

}  // namespace phasor::document
