#include <fmt/format.h>

#include <algorithm>

#include "app/document/read_waves.h"
#include "sim/core/constants.h"
#include "sim/core/text.h"

namespace phasor::document {
namespace {

using waves::Shape;

const waves::Material* named_material(std::string_view name) {
  const auto& library = waves::material_library();
  const auto found =
      std::ranges::find_if(library, [&](const waves::NamedMaterial& each) { return same_word(each.name, name); });
  return found == library.end() ? nullptr : &found->material;
}

Shape read_shape(const Fields& fields) {
  Shape shape{.kind = static_cast<Shape::Kind>(fields.choice("shape"))};
  if (shape.kind == Shape::Kind::polygon) {
    shape.points = fields.points("points");
    return shape;
  }
  shape.center = fields.pair("center");
  if (fields.has("angle")) shape.turn = direction(fields.quantity("angle") * kDegree);
  if (shape.kind == Shape::Kind::rectangle || shape.kind == Shape::Kind::slits) {
    shape.size = fields.pair("size");
  } else {
    shape.radius = fields.quantity("radius");
  }
  if (shape.kind == Shape::Kind::ring) {
    shape.inner_radius = fields.quantity("inner_radius");
    if (shape.inner_radius >= shape.radius) fields.fail("inner_radius", "this must be less than radius");
  } else if (shape.kind == Shape::Kind::lens) {
    shape.size.y = fields.quantity("height");
    if (shape.size.y > 2 * shape.radius) fields.fail("radius", "this must be at least half of height");
  } else if (shape.kind == Shape::Kind::slits) {
    shape.slit_count = fields.integer("count");
    shape.slit_width = fields.quantity("width");
    shape.slit_spacing =
        shape.slit_count > 1 ? fields.quantity("spacing") : fields.optional_quantity("spacing").value_or(shape.size.y);
  }
  return shape;
}

}  // namespace

waves::Material read_material(const Fields& owner, std::string_view key) {
  if (!owner.has(key)) return {};
  if (owner.node().find(key)->is_scalar()) {
    const std::string name = owner.text(key);
    if (const waves::Material* material = named_material(name)) return *material;
    std::vector<std::string> names;
    for (const waves::NamedMaterial& each : waves::material_library()) names.push_back(each.name);
    owner.fail(key, fmt::format("{} is not a material's name, nor a table such as {{ index = 1.5 }}; {}",
                                in_quotes(name), suggest(name, names)));
  }
  const Fields fields = owner.table(key, material_properties());
  waves::Material material{.mu = fields.quantity("mu"), .conductivity = fields.quantity("conductivity")};
  material.epsilon =
      fields.has("index") ? std::pow(fields.quantity("index"), 2) / material.mu : fields.quantity("epsilon");
  return material;
}

std::optional<Node> material_table(std::string_view name) {
  const waves::Material* material = named_material(name);
  if (!material || material->kind != waves::Material::Kind::ordinary) return std::nullopt;
  Node result = table({{"index", scalar(fmt::format("{}", std::sqrt(material->epsilon * material->mu)))}});
  if (material->conductivity > 0) result.set("conductivity", scalar(fmt::format("{}", material->conductivity)));
  return result;
}

waves::Object read_object(const Fields& fields) {
  const Shape shape = read_shape(fields);
  if (!fields.has("material")) fields.fail("material", "this key is missing; add one such as material = \"glass\"");
  return {shape, read_material(fields, "material")};
}

}  // namespace phasor::document
