#include <fmt/format.h>

#include <algorithm>

#include "app/scene/schema/read_waves.h"
#include "sim/core/text.h"
#include "sim/waves/model/materials/fit.h"

namespace phasor::document {
namespace {

constexpr int kPlaces = 256;  // at which a graded value is tried

Vec2 place_in(Bounds extent, int number) {
  const Vec2 share = scattered_point(number);
  return {std::lerp(extent.low.x, extent.high.x, share.x), std::lerp(extent.low.y, extent.high.y, share.y)};
}

void read_grading(const TableReader& reader, const Property& key, const Node& value, Bounds extent,
                  waves::Material& material) {
  const bool squared = key.key == schema().material.epsilon.key;
  const auto formula = [&] { return Expression(squared ? "sqrt(" + value.text + ")" : value.text); };
  waves::Grading grading{{reader.at(key, formula), reader.scope()}, extent.centre()};
  material.epsilon = 1;
  for (int i = 0; i < kPlaces; ++i)
    material.epsilon =
        std::max(material.epsilon, std::pow(reader.at(key, [&] { return grading.index_at(place_in(extent, i)); }), 2));
  material.grading = std::move(grading);
}

// Down to a power of √2, so that a slider seldom changes the time step.
double coarsely_below(double value) { return std::exp2(std::floor(2 * std::log2(value) + 1e-9) / 2); }

void read_graded_tensor(const TableReader& reader, const Property& key, Bounds extent, waves::Material& material) {
  const MaterialKeys& keys = schema().material;
  const auto formula = [&](const Property& of, const std::string& text) {
    return waves::Formula(reader.at(of, [&] { return Expression(text); }), reader.scope());
  };
  const std::span<const Node> values = reader.required(key).values();
  waves::Anisotropy& tensor = material.anisotropy.emplace();
  tensor.grading = {{formula(key, values[0].text), formula(key, values[1].text)},
                    key.key == keys.index.key,
                    formula(keys.angle, reader.has(keys.angle) ? reader.text(keys.angle) : "0"),
                    extent.centre()};
  tensor.least = waves::Anisotropy::kLeastEpsilon;
  double least = 1;
  material.epsilon = 0;
  for (int i = 0; i < 4 * kPlaces; ++i) {
    const auto [low, high] =
        std::ranges::minmax(reader.at(key, [&] { return tensor.at(place_in(extent, i)); }).epsilon);
    least = std::min(least, low);
    material.epsilon = std::max(material.epsilon, high);
  }
  tensor.least = coarsely_below(least);
}

// In Ez only the third of three values counts, and in Hz only the first two.
void read_permittivity(const TableReader& reader, Bounds extent, waves::Polarization polarization,
                       waves::Material& material) {
  const MaterialKeys& keys = schema().material;
  const Property& key = reader.has(keys.index) ? keys.index : keys.epsilon;
  const Node fallback = scalar(std::string(keys.epsilon.fallback));
  const Node& given = reader.has(key) ? reader.required(key) : fallback;
  const std::span<const Node> values = given.values();
  if (!given.is_scalar() &&
      (given.kind != Node::Kind::list || values.size() != 3 || !std::ranges::all_of(values, &Node::is_scalar)))
    reader.fail(key, "this takes one value, or three in brackets: two in the plane, and then the one along z");
  if (given.is_scalar() && reader.has(keys.angle))
    reader.fail(keys.angle, "only a material with three values has axes to turn, as in index = [1.49, 1.66, 1.66]");
  if (!trimmed(reader.text(keys.graded)).empty() && !given.is_scalar())
    reader.fail(keys.graded, "to grade three values, write each as an expression in x, y and r");
  const auto varies = [&](const Property& of, const Node& value) {
    return reader.at(of, [&] { return is_in_place(value.text, reader.scope()); });
  };
  const auto epsilon = [&](const Node& value) {
    const double found =
        &key == &keys.index ? std::pow(reader.evaluate(value, key), 2) / material.mu : reader.evaluate(value, key);
    if (const double least = keys.epsilon.allowed.low; found < least * (1 - 1e-9))
      reader.fail(key, fmt::format("index² / mu is ε, which must be at least {}", least));
    return found;
  };
  if (given.is_scalar() || polarization == waves::Polarization::ez) {
    if (!given.is_scalar() && varies(key, values.back()))
      return read_grading(reader, key, values.back(), extent, material);
    material.epsilon = epsilon(values.back());
    return;
  }
  if (varies(key, values[0]) || varies(key, values[1]) ||
      (reader.has(keys.angle) && varies(keys.angle, reader.required(keys.angle)))) {
    if (&key == &keys.index && material.mu != 1) reader.fail(key, "with a mu, write graded values as epsilon");
    return read_graded_tensor(reader, key, extent, material);
  }
  const std::array<double, 2> both{epsilon(values[0]), epsilon(values[1])};
  material.epsilon = std::ranges::max(both);
  if (both[0] != both[1])
    material.anisotropy = {.values = {both, direction(reader.quantity(keys.angle) * kDegree)},
                           .least = std::ranges::min(both)};
}

void read_extinction(const TableReader& reader, double frequency, waves::Material& material) {
  const MaterialKeys& keys = schema().material;
  const double extinction = reader.quantity(keys.extinction);
  if (extinction == 0) return;
  if (reader.has(keys.epsilon) || material.anisotropy || material.grading)
    reader.fail(keys.extinction,
                "this goes with one plain index, as in { index = 0.2, extinction = 3.4 }; or use conductivity");
  const std::complex<double> index(std::sqrt(material.epsilon * material.mu), extinction);
  const std::complex<double> value = index * index / material.mu;
  const waves::Material fitted = waves::fit_response({&frequency, 1}, {&value, 1}, 1).material;
  material.epsilon = fitted.epsilon;
  material.conductivity += fitted.conductivity;
  material.poles = fitted.poles;
}

void read_poles(const TableReader& reader, const DrudeKeys& drude, const LorentzKeys& lorentz,
                std::vector<waves::Pole>& poles) {
  for (const TableReader& term : reader.nested(drude.self)) {
    const waves::Pole pole = drude.read(term);
    poles.push_back({.weight = std::pow(pole.frequency, 2), .damping = pole.damping});
  }
  for (const TableReader& term : reader.nested(lorentz.self)) {
    waves::Pole& pole = poles.emplace_back(lorentz.read(term));
    pole.weight = term.quantity(lorentz.strength) * pole.frequency * pole.frequency;
  }
}

// It is tried densely at first, and then at ever longer times.
waves::Modulation read_modulation(const TableReader& reader, double frequency) {
  constexpr int kTries = 3000;
  const Property& key = schema().material.modulation;
  const Expression typed = reader.expression(key);
  waves::Modulation modulation{reader.at(key, [&] { return waves::TimeFormula({typed, reader.scope()}); })};
  for (int i = 0; i < kTries; ++i) {
    const double time = std::expm1(6.0 * i / kTries) * 25 / frequency;
    const double factor = modulation.factor(time);
    if (factor < 0.01 || factor > 1e4)
      reader.fail(
          key,
          fmt::format("at {} this is {:.3g}, and it must stay between 0.01 and 10,000; min() and max() can hold it",
                      format_quantity(time, kTime, 3), factor));
    modulation.least = std::fmin(modulation.least, factor);
    modulation.most = std::fmax(modulation.most, factor);
  }
  modulation.least = coarsely_below(modulation.least);
  return modulation;
}

waves::Activity read_activity(const TableReader& reader, double frequency) {
  const MaterialKeys& keys = schema().material;
  waves::Activity activity{reader.quantity(keys.chi2), reader.quantity(keys.chi3)};
  for (const TableReader& line : reader.nested(schema().gain.self)) activity.gain = schema().gain.read(line);
  if (!trimmed(reader.text(keys.modulation)).empty()) activity.modulation = read_modulation(reader, frequency);
  return activity;
}

Node exactly(double value, Dimension dimension = kNumber) { return scalar(format_quantity(value, dimension, 12)); }

}  // namespace

bool is_in_place(const std::string& typed, const Scope& scope) {
  const Expression expression(typed);
  return std::ranges::any_of(std::array{"x", "y", "r"},
                             [&](const char* name) { return expression.uses(name) && !scope.values.contains(name); });
}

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
  const double frequency = waves::main_frequency(scene);
  read_permittivity(reader, extent, scene.domain.polarization, material);
  if (!trimmed(reader.text(keys.graded)).empty())
    read_grading(reader, keys.graded, reader.required(keys.graded), extent, material);
  read_extinction(reader, frequency, material);
  read_poles(reader, schema().drude, schema().lorentz, material.poles);
  read_poles(reader, schema().mu_drude, schema().mu_lorentz, material.mu_poles);
  for (const TableReader& term : reader.nested(schema().debye.self))
    material.poles.push_back(
        waves::debye_pole(term.quantity(schema().debye.strength), term.quantity(schema().debye.time), frequency));
  material.activity = read_activity(reader, frequency);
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
