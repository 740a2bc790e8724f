#include "app/scene/schema/read_waves.h"
#include "sim/core/text.h"

namespace phasor::document {

std::vector<waves::Object> read_object(const TableReader& entry, const waves::Material& background,
                                       waves::MaterialResolver& names) {
  const EntryKeys& key = schema().entry;
  const waves::Shape shape = object_section().read(entry);
  const Bounds box = shape.bounds();
  std::vector<waves::Object> objects;
  std::vector<picture::Pixel> inks;
  const auto add = [&](const TableReader& owner, picture::Pixel ink) {
    if (!owner.has(key.material)) owner.fail(key.material, "this key is missing; add one such as material = \"glass\"");
    const bool erases = same_word(owner.required(key.material).text, kBackground);
    const Bounds extent = shape.traits().is_centred ? Bounds::about(shape.center, box.size()) : box;
    objects.push_back({shape, erases ? background : read_material(owner, key.material, extent, names),
                       entry.flag(key.in_reference), entry.node().id});
    inks.push_back(ink);
  };
  for (const TableReader& shade : entry.nested(schema().shade.self)) {
    const std::string colour = shade.required_text(schema().shade.color);
    add(shade.has(key.material) || !entry.has(key.material) ? shade : entry,
        shade.at(schema().shade.color, [&] { return picture::parse_colour(colour); }));
  }
  if (objects.empty()) add(entry, picture::to_pixel({}));
  if (shape.as<waves::ImageShape>()) {
    const std::vector<waves::SharedFigure> figures =
        entry.at(key.image, [&] { return entry.required(key.image).drawing->figures(inks); });
    for (std::size_t i = 0; i < objects.size(); ++i)
      std::get<waves::ImageShape>(objects[i].shape.kind).figure = figures[i];
  }
  if (!entry.flag(key.enabled)) objects.clear();
  return objects;
}

}  // namespace phasor::document
