#include <fmt/format.h>

#include <algorithm>

#include "app/scene/schema/read_waves.h"
#include "sim/core/text.h"

namespace phasor::document {
namespace {

constexpr double kMostStrength = 1e12;  // that a table may give a resonance

void read_grading(const TableReader& fields, Bounds extent, waves::Material& material) {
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

waves::Material read_material(const TableReader& owner, std::string_view key, Bounds extent,
                              waves::MaterialResolver& names) {
  if (!owner.has(key)) return {};
  if (owner.node().find(key)->is_scalar()) {
    const std::string name = owner.text(key);
    if (const waves::NamedMaterial* named = waves::named_material(name)) return names.resolve(*named);
    std::vector<std::string> known;
    for (const waves::NamedMaterial& each : waves::material_library()) known.push_back(each.name);
    owner.fail(key, fmt::format("{} is not a material's name, nor a table such as {{ index = 1.5 }}; {}",
                                in_quotes(name), suggest(name, known)));
  }
  const TableReader fields = owner.table(key, material_properties());
  waves::Material material{.mu = fields.quantity("mu"), .conductivity = fields.quantity("conductivity")};
  material.epsilon =
      fields.has("index") ? std::pow(fields.quantity("index"), 2) / material.mu : fields.quantity("epsilon");
  if (const double least = find_property(material_properties(), "epsilon")->allowed.low;
      material.epsilon < least * (1 - 1e-9))
    fields.fail("index", fmt::format("index² / mu is ε, which must be at least {}", least));
  for (const TableReader& drude : fields.nested("drude"))
    material.poles.push_back({std::pow(drude.quantity("frequency"), 2), 0, drude.quantity("damping")});
  for (const TableReader& lorentz : fields.nested("lorentz")) {
    const double frequency = lorentz.quantity("frequency");
    material.poles.push_back(
        {lorentz.quantity("strength") * frequency * frequency, frequency, lorentz.quantity("damping")});
  }
  if (!trimmed(fields.text("graded")).empty()) read_grading(fields, extent, material);
  return material;
}

Node material_table(const waves::Material& material, double frequency) {
  Node result = table({{"index", exactly(std::sqrt(material.epsilon * material.mu))}});
  if (material.conductivity > 0) result.set("conductivity", exactly(material.conductivity, kConductivity));
  // A table has one Drude term. Any other becomes a resonance that is too slow to tell from one.
  const double slowest = 1e-4 * frequency;
  for (const waves::Pole& pole : material.poles) {
    const bool drude = pole.frequency == 0 && !result.find("drude");
    const double resonance = std::max({pole.frequency, slowest, std::sqrt(pole.weight / kMostStrength)});
    Node term = table({{"frequency", exactly(drude ? std::sqrt(pole.weight) : resonance, kFrequency)},
                       {"damping", exactly(pole.damping, kFrequency)}});
    if (drude) {
      result.set("drude", term);
    } else {
      term.set("strength", exactly(pole.weight / (resonance * resonance)));
      result.ensure("lorentz", Node::Kind::list).children.push_back(term);
    }
  }
  return result;
}

}  // namespace phasor::document
