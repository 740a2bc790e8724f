#include <fmt/format.h>

#include <algorithm>

#include "app/scene/schema/read_waves.h"
#include "sim/core/text.h"

namespace phasor::document {
namespace {

void read_grading(const TableReader& reader, Bounds extent, waves::Material& material) {
  constexpr int kSamples = 256;
  waves::Grading grading{reader.expression(schema().material.graded), {}, (extent.low + extent.high) / 2};
  // It keeps only the parameters that it uses, so that no other slider makes it be drawn again.
  for (const auto& [name, value] : reader.scope().values) {
    if (grading.index.uses(name)) grading.scope.values[name] = value;
  }
  material.epsilon = 1;
  for (int i = 0; i < kSamples; ++i) {
    const Vec2 share = scattered_point(i);
    const Vec2 point{std::lerp(extent.low.x, extent.high.x, share.x), std::lerp(extent.low.y, extent.high.y, share.y)};
    material.epsilon = std::max(
        material.epsilon, std::pow(reader.at(schema().material.graded, [&] { return grading.index_at(point); }), 2));
  }
  material.grading = std::move(grading);
}

Node exactly(double value, Dimension dimension = kNumber) { return scalar(format_quantity(value, dimension, 12)); }

}  // namespace

waves::Material read_medium(const TableReader& owner, const Property& key, const waves::Scene& scene) {
  const waves::Wave wave = scene.domain.wave;
  if (!owner.has(key)) return usual_medium(wave);
  const MediumKeys& keys = schema().medium(wave);
  const waves::Mechanics usual = usual_medium(wave).mechanics;
  if (!owner.required(key).is_scalar()) {
    const waves::Mechanics around =
        scene.background.mechanics == waves::Mechanics() ? usual : scene.background.mechanics;
    return {.mechanics = keys.read(owner.table(key.with(&Property::inner, &keys.properties)), around)};
  }
  const std::string name = owner.text(key);
  if (const waves::NamedMedium* named = named_medium(wave, name))
    return {.kind = named->kind, .name = named->name, .mechanics = named->mechanics};
  const Node example = medium_table(wave, usual);
  owner.fail(key, fmt::format("{} is not a material's name for this wave, nor a table such as {{ {} = \"{}\" }}; {}",
                              in_quotes(name), example.children[0].key, example.children[0].text,
                              suggest_among(name, medium_library(wave), &waves::NamedMedium::name)));
}

Node medium_table(waves::Wave wave, const waves::Mechanics& medium) {
  const MediumKeys& keys = schema().medium(wave);
  Node result;
  for (const Property& key : keys.properties) result.set(key.key, exactly(medium.*keys.member_of(key), key.dimension));
  return result;
}

waves::Material read_material(const TableReader& owner, const Property& key, Bounds extent, const waves::Scene& scene,
                              waves::MaterialResolver& names) {
  if (!scene.domain.is_light()) return read_medium(owner, key, scene);
  if (!owner.has(key)) return {};
  if (owner.required(key).is_scalar()) {
    const std::string name = owner.text(key);
    if (const waves::NamedMaterial* named = waves::named_material(name)) return names.resolve(*named);
    owner.fail(key,
               fmt::format("{} is not a material's name, nor a table such as {{ index = 1.5 }}; {}", in_quotes(name),
                           suggest_among(name, waves::material_library(), &waves::NamedMaterial::name)));
  }
  const MaterialKeys& keys = schema().material;
  const TableReader reader = owner.table(key.with(&Property::inner, &keys.properties));
  waves::Material material = keys.read(reader);
  if (reader.has(keys.index)) material.epsilon = std::pow(reader.quantity(keys.index), 2) / material.mu;
  if (const double least = keys.epsilon.allowed.low; material.epsilon < least * (1 - 1e-9))
    reader.fail(keys.index, fmt::format("index² / mu is ε, which must be at least {}", least));
  for (const TableReader& drude : reader.nested(schema().drude.self)) {
    const waves::Pole pole = schema().drude.read(drude);
    material.poles.push_back({.weight = std::pow(pole.frequency, 2), .damping = pole.damping});
  }
  for (const TableReader& lorentz : reader.nested(schema().lorentz.self)) {
    waves::Pole& pole = material.poles.emplace_back(schema().lorentz.read(lorentz));
    pole.weight = lorentz.quantity(schema().lorentz.strength) * pole.frequency * pole.frequency;
  }
  if (!trimmed(reader.text(keys.graded)).empty()) read_grading(reader, extent, material);
  return material;
}

Node material_table(const waves::Material& material, double frequency) {
  Node result = table({{"index", exactly(std::sqrt(material.epsilon * material.mu))}});
  if (material.conductivity > 0) result.set("conductivity", exactly(material.conductivity, kConductivity));
  // A table has one Drude term. Any other becomes a resonance that is too slow to tell from one.
  const double slowest = 1e-4 * frequency;
  for (const waves::Pole& pole : material.poles) {
    const bool drude = pole.frequency == 0 && !result.find("drude");
    const double resonance =
        std::max({pole.frequency, slowest, std::sqrt(pole.weight / schema().lorentz.strength.allowed.high)});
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
