#include <fmt/format.h>
#include "app/scene/schema/read_waves.h"
#include "sim/core/text.h"

namespace phasor::document {

std::vector<waves::Object> read_object(const TableReader& entry, const waves::Scene& scene,
                                       waves::MaterialResolver& names) {
  const EntryKeys& key = schema().entry;
  const waves::Shape shape = object_section().read(entry);
  const Bounds box = shape.bounds();
  std::vector<waves::Object> objects;
  std::vector<picture::Pixel> inks;
  const auto add = [&](const TableReader& owner, picture::Pixel ink) {
    if (!owner.has(key.material))
      owner.fail(key.material, fmt::format("this key is missing; add one such as material = \"{}\"",
                                           scene.domain.is_light() ? "glass" : "wall"));
    const bool erases = same_word(owner.required(key.material).text, kBackground);
    const Bounds extent = shape.traits().is_centred ? Bounds::about(shape.center, box.size()) : box;
    objects.push_back({shape, erases ? scene.background : read_material(owner, key.material, extent, scene, names),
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

void grind_lenses(const TableReader& file, waves::Scene& scene) {
  const double frequency = waves::main_frequency(scene);
  for (const TableReader& entry : object_section().entries(file)) {
    const auto object = std::ranges::find(scene.objects, entry.node().id, &waves::Object::id);
    auto* lens = object == scene.objects.end() ? nullptr : std::get_if<waves::Lens>(&object->shape.kind);
    if (!lens || lens->focal_length == 0) continue;
    // It may stand in another object, as in a tank of water.
    const waves::Scene under{scene.domain, scene.background, 0, {scene.objects.begin(), object}};
    const waves::Material& there = under.material_at(object->shape.center);
    const waves::Material& around = there.kind == waves::Material::Kind::ordinary ? there : scene.background;
    const std::complex<double> index = object->material.index(frequency) / around.index(frequency).real();
    const Property& key = *find_property(object_section().kind_of(entry.node())->properties, "focal_length");
    if (object->material.kind != waves::Material::Kind::ordinary || object->material.grading ||
        object->material.anisotropy || index.imag() > index.real() || std::abs(index.real() - 1) < 1e-3)
      entry.fail(key,
                 "only a clear, even material that differs from what is round it has a focal length; give a radius");
    const std::optional<waves::Lens> ground = lens->ground(index.real());
    if (!ground) {
      const double radius = ((index.real() > 1) == (lens->focal_length > 0) ? 1 : -1) * lens->height / 2;
      const double least = 1 / waves::Lens{lens->height, radius, radius, lens->depth}.power(index.real());
      entry.fail(key, fmt::format("a lens of this height and material can have none shorter than {}; make it lower",
                                  format_quantity(least, kLength, 3)));
    }
    *lens = *ground;
  }
}

}  // namespace phasor::document
