#include <fmt/format.h>

#include <array>

#include "app/scene/editing/materials.h"
#include "app/scene/files/toml.h"
#include "app/scene/schema/read_waves.h"
#include "app/scene/space/space_keys.h"
#include "app/shell/inspector_parts.h"
#include "sim/waves/model/tones.h"

namespace phasor::ui {
namespace {

// Radio engineers speak of ε and σ, and opticians of n and k.
std::string meaning_text(const waves::NamedMaterial& named, double frequency) {
  constexpr double kHighestRadio = 3e11;
  const std::complex<double> epsilon = named.permittivity(frequency);
  if (frequency <= kHighestRadio) {
    const double conductivity = epsilon.imag() * kTwoPi * frequency * kVacuumPermittivity;
    return fmt::format("At {}: {}σ = {}", format_quantity(frequency, kFrequency, 3),
                       epsilon.real() > 0 ? fmt::format("ε = {:.3g}, ", epsilon.real()) : "",
                       format_quantity(conductivity, kConductivity, 2));
  }
  const std::complex<double> index = std::sqrt(epsilon);
  return fmt::format("At {}: n = {:.4g}, k = {:.3g}", format_quantity(kLightSpeed / frequency, kLength, 3),
                     index.real(), index.imag() < 1e-7 ? 0 : index.imag());
}

Node custom_table(const waves::NamedMaterial* named, const waves::Scene& scene) {
  const bool ordinary = named && named->ideal.kind == waves::Material::Kind::ordinary;
  if (!ordinary) return io::parse_setting(document::kPlainIndex);
  return document::material_table(waves::MaterialResolver(scene).resolve(*named), waves::main_frequency(scene));
}

// For any wave but light. A table's keys are all shown, with the values that they have if they are left out.
void medium_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  const waves::Scene& scene = workspace.setup().any_waves()->scene;
  const waves::Wave wave = scene.domain.wave;
  std::vector<std::string> names = edit::material_names(wave);
  if (property.takes_background) names.emplace_back(document::kBackground);
  names.emplace_back(wave == waves::Wave::sound ? "custom" : (wave == waves::Wave::water ? "water" : "string"));
  const waves::Material usual = usual_medium(wave);
  const waves::NamedMedium* named = named_medium(wave, node ? node->text : usual.name);
  const bool custom = !named && (!node || !node->is_scalar());
  const auto chosen = choice_control(property.label, named ? named->description : property.help,
                                     named ? named->name : (custom ? names.back() : document::kBackground), names);
  const bool has_values = named && named->kind == waves::Material::Kind::ordinary;
  if (chosen && *chosen + 1 < names.size()) workspace.set(path, document::words(names[*chosen]));
  if (chosen == names.size() - 1 && !custom)
    workspace.set(path, has_values ? document::medium_table(wave, named->mechanics) : edit::slower_material(scene));
  if (!custom && !has_values) return;
  const bool follows = property.takes_background && scene.background.mechanics != waves::Mechanics();
  const waves::Mechanics shown = has_values ? named->mechanics : (follows ? scene.background : usual).mechanics;
  const document::MediumKeys& keys = schema().medium(wave);
  for (const Property& key : keys.properties) property_control(workspace, key.within(path), shown.*keys.member_of(key));
}

// What a key starts as when it is added to a material.
Node first_value(const edit::Snapshot& snapshot, const Property& key) {
  const waves::Scene& scene = snapshot.setup->any_waves()->scene;
  if (key.inner) {
    const Node table = typical_table(snapshot, *key.inner);
    return key.most_entries > 0 ? document::list({table}) : table;
  }
  if (key.key == schema().material.graded.key)
    return document::words(fmt::format("2 - r / {}", format_quantity(4 * nominal_wavelength(scene), kLength, 2)));
  if (key.key == schema().material.modulation.key)
    return document::words(
        fmt::format("1 + 0.2 * sin(2 * pi * t / {})", format_quantity(8 * reference_period(scene), kTime, 2)));
  return typical_value(snapshot, key);
}

// One value becomes three, as of a crystal whose axis lies at 45°. Or three become one.
void toggle_axes(Workspace& workspace, const std::string& path, const Node& table) {
  const document::MaterialKeys& keys = schema().material;
  const Property key = (table.find(keys.epsilon.key) ? keys.epsilon : keys.index).within(path);
  const Node* now = table.find(key.key);
  const bool has_axes = now && !now->is_scalar();
  Node changed = table;
  const auto scaled = [&](const std::string& text) {
    return document::scalar(
        format_quantity(0.85 * Expression(text).evaluate(workspace.setup().scope).value, kNumber, 3));
  };
  const std::string plain = has_axes ? now->children.back().text : (now ? now->text : "1.5");
  for (const Property* other : {&keys.angle, &keys.extinction, &keys.graded}) changed.erase(other->key);
  changed.set(key.key, has_axes ? document::scalar(plain)
                                : document::list({scaled(plain), document::scalar(plain), document::scalar(plain)}));
  if (!has_axes) changed.set(keys.angle.key, document::scalar("45 deg"));
  workspace.set(path, changed);
}

// A newcomer knows the effect before its symbol.
std::string offer_label(const Property& key) {
  constexpr auto kEffects = std::to_array<std::pair<std::string_view, const char*>>({{"extinction", "Absorption, as k"},
                                                                                     {"mu", "Permeability"},
                                                                                     {"graded", "Graded index"},
                                                                                     {"chi2", "Frequency doubling"},
                                                                                     {"chi3", "Kerr effect"},
                                                                                     {"modulation", "Change in time"}});
  for (const auto& [name, effect] : kEffects) {
    if (name == key.key) return effect;
  }
  return key.label;
}

// A table shows what it has. The many other keys wait in a list.
void custom_controls(Workspace& workspace, const std::string& path, const Node& table) {
  const document::MaterialKeys& keys = schema().material;
  const bool has_axes = std::ranges::any_of(table.children, [](const Node& each) {
    return !each.is_scalar() && (each.key == schema().material.index.key || each.key == schema().material.epsilon.key);
  });
  document::Properties shown;
  std::vector<const Property*> offered;
  for (const Property& key : keys.properties) {
    const bool is_basic = key.type == Type::principal || key.key == keys.conductivity.key;
    const bool is_axis = key.key == keys.angle.key;
    const Node* now = table.find(key.key);
    if (is_basic || now || (is_axis && has_axes)) shown.push_back(key);
    const bool is_flat = key.key == keys.graded.key || key.key == keys.modulation.key || key.key.starts_with("chi") ||
                         key.key.starts_with("mu_") || key.key == schema().gain.self.key;
    if (!is_basic && !is_axis && !now && !(is_flat && workspace.setup().space())) offered.push_back(&key);
  }
  const document::SpaceMaterialKeys& spatial = document::space_schema().material;
  for (const Property& key : {spatial.axis, spatial.axial_conductivity, spatial.cyclotron}) {
    if (table.find(key.key)) shown.push_back(key);
  }
  table_controls(workspace, path, shown, table);
  std::vector<std::string> labels{has_axes ? "The same in every direction" : "Anisotropy"};
  for (const Property* key : offered) labels.push_back(offer_label(*key));
  const IdScope id(path + " more");
  const auto chosen =
      choice_control("More", "Adds loss, dispersion, anisotropy, nonlinearity, gain or change in time", "add…", labels);
  if (chosen == 0) return toggle_axes(workspace, path, table);
  if (chosen) workspace.set(offered[*chosen - 1]->within(path), first_value(workspace.now(), *offered[*chosen - 1]));
}

}  // namespace

void material_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  if (!workspace.setup().any_waves()->scene.domain.is_light()) return medium_control(workspace, path, property, node);
  std::vector<std::string> names = edit::material_names(waves::Wave::electromagnetic);
  if (property.takes_background) names.emplace_back(document::kBackground);
  names.emplace_back("custom");
  const waves::NamedMaterial* described =
      waves::named_material(node ? std::string_view(node->text) : property.fallback);
  const bool custom = node && !node->is_scalar();
  const std::string current = described ? described->name : (custom ? names.back() : document::kBackground);
  const auto chosen =
      choice_control(property.label, described ? described->description : property.help, current, names);
  const waves::Scene& scene = workspace.setup().any_waves()->scene;
  const double frequency = waves::main_frequency(scene);
  if (chosen && *chosen + 1 < names.size()) workspace.set(path, document::words(names[*chosen]));
  if (chosen == names.size() - 1 && !custom) workspace.set(path, custom_table(described, scene));
  if (!described) {
    if (custom) custom_controls(workspace, path, *node);
    return;
  }
  if (described->is_substance()) paragraph(meaning_text(*described, frequency), kMuted);
  // A name that is all but clear shows its index too; moving that makes it custom.
  const std::complex<double> value = std::sqrt(described->permittivity(frequency));
  if (!described->ideal.is_clear() || value.real() < 1 || value.imag() > 1e-4) return;
  const Property index = schema().material.index.within(path);
  const IdScope id(index.path());
  if (const auto text =
          number_control(workspace, index, index.path(), index.label, fmt::format("{:.4f}", value.real())))
    workspace.set(index, *text);
}

}  // namespace phasor::ui
