#include <fmt/format.h>

#include <algorithm>

#include "app/document/read_waves.h"
#include "sim/core/constants.h"
#include "sim/core/text.h"

namespace phasor::document {
namespace {

using waves::Shape;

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

void read_grading(const Fields& fields, waves::Bounds extent, waves::Material& material) {
  constexpr int kSamples = 256;
  waves::Grading grading{fields.expression("graded"), {}, (extent.low + extent.high) / 2};
  // It keeps only the parameters that it uses, so that no other slider makes it be drawn again.
  for (const auto& [name, value] : fields.scope().values) {
    if (grading.index.uses(name)) grading.scope.values[name] = value;
  }
  material.epsilon = 1;
  for (int i = 0; i < kSamples; ++i) {
    const Vec2 share = scattered_point(i);
    const Vec2 point{std::lerp(extent.low.x, extent.high.x, share.x), std::lerp(extent.low.y, extent.high.y, share.y)};
    material.epsilon =
        std::max(material.epsilon, std::pow(fields.at("graded", [&] { return grading.index_at(point); }), 2));
  }
  material.grading = std::move(grading);
}

Node exactly(double value, Dimension dimension = kNumber) { return scalar(format_quantity(value, dimension, 12)); }

}  // namespace

const waves::NamedMaterial* named_material(std::string_view name) {
  const auto& library = waves::material_library();
  const auto found =
      std::ranges::find_if(library, [&](const waves::NamedMaterial& each) { return same_word(each.name, name); });
  return found == library.end() ? nullptr : &*found;
}

waves::Material read_material(const Fields& owner, std::string_view key, waves::Bounds extent) {
  if (!owner.has(key)) return {};
  if (owner.node().find(key)->is_scalar()) {
    const std::string name = owner.text(key);
    if (const waves::NamedMaterial* named = named_material(name)) return named->material;
    std::vector<std::string> names;
    for (const waves::NamedMaterial& each : waves::material_library()) names.push_back(each.name);
    owner.fail(key, fmt::format("{} is not a material's name, nor a table such as {{ index = 1.5 }}; {}",
                                in_quotes(name), suggest(name, names)));
  }
  const Fields fields = owner.table(key, material_properties());
  waves::Material material{.mu = fields.quantity("mu"), .conductivity = fields.quantity("conductivity")};
  material.epsilon =
      fields.has("index") ? std::pow(fields.quantity("index"), 2) / material.mu : fields.quantity("epsilon");
  for (const Fields& drude : fields.nested("drude"))
    material.poles.push_back({std::pow(drude.quantity("frequency"), 2), 0, drude.quantity("damping")});
  for (const Fields& lorentz : fields.nested("lorentz")) {
    const double frequency = lorentz.quantity("frequency");
    material.poles.push_back(
        {lorentz.quantity("strength") * frequency * frequency, frequency, lorentz.quantity("damping")});
  }
  if (!trimmed(fields.text("graded")).empty()) read_grading(fields, extent, material);
  return material;
}

std::optional<Node> material_table(std::string_view name) {
  const waves::NamedMaterial* named = named_material(name);
  const waves::Material* material = named ? &named->material : nullptr;
  if (!material || material->kind != waves::Material::Kind::ordinary) return std::nullopt;
  Node result = table({{"index", exactly(std::sqrt(material->epsilon * material->mu))}});
  if (material->conductivity > 0) result.set("conductivity", exactly(material->conductivity, kConductivity));
  for (const waves::Pole& pole : material->poles) {
    const bool drude = pole.frequency == 0;
    Node term = table({{"frequency", exactly(drude ? std::sqrt(pole.weight) : pole.frequency, kFrequency)},
                       {"damping", exactly(pole.damping, kFrequency)}});
    if (drude) {
      result.set("drude", term);
    } else {
      term.set("strength", exactly(pole.weight / (pole.frequency * pole.frequency)));
      result.ensure("lorentz", Node::Kind::list).children.push_back(term);
    }
  }
  return result;
}

waves::Object read_object(const Fields& fields) {
  const Shape shape = read_shape(fields);
  if (!fields.has("material")) fields.fail("material", "this key is missing; add one such as material = \"glass\"");
  const waves::Bounds box = shape.bounds();
  const Vec2 half = (box.high - box.low) / 2;
  const waves::Bounds extent =
      shape.kind == Shape::Kind::polygon ? box : waves::Bounds{shape.center - half, shape.center + half};
  return {shape, read_material(fields, "material", extent), fields.flag("in_reference")};
}

}  // namespace phasor::document
