#include "app/shell/inspector.h"

#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/scene/files/toml.h"
#include "app/scene/schema/read_waves.h"
#include "sim/core/text.h"
#include "sim/waves/model/materials/library.h"

namespace phasor::ui {
namespace {

using document::Node;
using Type = Property::Type;

double scale_of(const edit::Snapshot& snapshot, Property::Scale scale) {
  using Scale = Property::Scale;
  const document::WaveSetup* waves = snapshot.setup->waves();
  if (!waves || scale == Scale::one) return 1;
  if (scale == Scale::domain) return std::max(waves->scene.domain.size.x, waves->scene.domain.size.y);
  const edit::OpenedScene& first = *snapshot.origin;
  if (scale == Scale::first_domain) return std::max(first.size.x, first.size.y);
  if (scale == Scale::wavelength) return first.wavelength;
  if (scale == Scale::period) return first.wavelength / kLightSpeed;
  if (scale == Scale::light_speed) return kLightSpeed;
  return kLightSpeed / first.wavelength * (scale == Scale::frequency ? 1 : kTwoPi * kVacuumPermittivity);
}

// Shows one number, and returns its new text.
std::optional<std::string> number_control(const edit::Snapshot& snapshot, const Property& property, std::string label,
                                          const std::string& typed, std::optional<double> automatic = std::nullopt) {
  const double scale = scale_of(snapshot, property.scale);
  QuantityControl control{.label = std::move(label),
                          .help = std::string(property.help),
                          .value = automatic.value_or(0),
                          .dimension = property.dimension,
                          .low = property.slider.low * scale,
                          .high = property.slider.high * scale,
                          .step = property.type == Type::integer ? 1.0 : 0.0};
  if (property.slider.high == document::kHuge) control.high = control.low;
  if (!typed.empty()) {
    const Expression expression(typed);
    control.value = expression.evaluate_as(property.dimension, snapshot.setup->scope);
    if (!expression.is_literal()) control.shown = typed;
  } else if (!automatic) {
    control.shown = "auto";
  }
  return quantity_control(control);
}

void pair_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  const std::string fallback(property.fallback);
  const std::array typed{node ? node->children[0].text : fallback, node ? node->children[1].text : fallback};
  for (const std::size_t axis : {0U, 1U}) {
    if (const auto text =
            number_control(workspace.now(), property, axis == 0 ? property.label : property.second_label, typed[axis]))
      workspace.set(path, document::list({document::scalar(axis == 0 ? *text : typed[0]),
                                          document::scalar(axis == 1 ? *text : typed[1])}));
  }
}

// Of two keys that say the same thing, the one in use is shown, or else the first.
void table_controls(Workspace& workspace, const std::string& path, const document::Properties& properties,
                    const Node& node) {
  for (const Property& property : properties) {
    const Property* rival = find_property(properties, property.replaces);
    if (rival && !node.find(property.key) &&
        (node.find(rival->key) || rival->fallback.size() >= property.fallback.size()))
      continue;
    if (node.find(property.key) || !property.is_shown || property.is_shown(node, workspace.setup().waves()->scene))
      property_control(workspace, property.within(path));
  }
}

Node typical_table(const edit::Snapshot& snapshot, const document::Properties& properties) {
  Node table;
  for (const Property& each : properties)
    table.set(each.key,
              document::scalar(format_quantity(each.typical * scale_of(snapshot, each.scale), each.dimension)));
  return table;
}

// A table that may be there or not, or a list of them.
void nested_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  const bool listed = node && node->kind == Node::Kind::list;
  const std::span<const Node> tables = listed ? std::span(node->children) : std::span(node, node ? 1 : 0);
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const std::string own = listed ? fmt::format("{}.{}", path, i) : path;
    const IdScope id(own);
    if (property.is_fixed) {
      table_controls(workspace, own, *property.inner, tables[i]);
      continue;
    }
    row_label(property.label, property.help);
    if (flat_button("Remove", "")) workspace.erase(own);
    ImGui::Indent(px(8));
    table_controls(workspace, own, *property.inner, tables[i]);
    ImGui::Unindent(px(8));
  }
  if (tables.size() >= std::max<std::size_t>(1, property.most_entries) || property.is_fixed) return;
  row_label(property.label, property.help);
  if (!flat_button("Add", property.help, true)) return;
  std::vector<Node> all(tables.begin(), tables.end());
  all.push_back(typical_table(workspace.now(), *property.inner));
  for (Node& table : all) table.key.clear();
  workspace.set(path, property.most_entries > 0 ? document::list(all) : all.front());
}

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

void material_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  std::vector<std::string> names = material_names();
  if (property.takes_background) names.emplace_back(document::kBackground);
  names.emplace_back("custom");
  const waves::NamedMaterial* described =
      waves::named_material(node ? std::string_view(node->text) : property.fallback);
  const bool custom = node && !node->is_scalar();
  const std::string current = described ? described->name : (custom ? names.back() : document::kBackground);
  const auto chosen =
      choice_control(property.label, described ? described->description : property.help, current, names);
  const waves::Scene& scene = workspace.setup().waves()->scene;
  const double frequency = waves::main_frequency(scene);
  if (chosen && *chosen + 1 < names.size()) workspace.set(path, document::words(names[*chosen]));
  if (chosen == names.size() - 1 && !custom) workspace.set(path, custom_table(described, scene));
  if (!described) {
    if (custom) table_controls(workspace, path, schema().material.properties, *node);
    return;
  }
  if (described->is_substance()) paragraph(meaning_text(*described, frequency), kMuted);
  // A name that is all but clear shows its index too; moving that makes it custom.
  const std::complex<double> value = std::sqrt(described->permittivity(frequency));
  if (!described->ideal.is_clear() || value.real() < 1 || value.imag() > 1e-4) return;
  const Property index = schema().material.index.within(path);
  const IdScope id(index.path());
  if (const auto text = number_control(workspace.now(), index, index.label, fmt::format("{:.4f}", value.real())))
    workspace.set(index, *text);
}

void points_control(Workspace& workspace, const std::string& path, const Property& property, const Node& node) {
  constexpr std::size_t kMostPointsListed = 8;
  if (node.children.size() > kMostPointsListed)
    return paragraph(fmt::format("{} points", node.children.size()), kMuted);
  for (std::size_t i = 0; i < node.children.size(); ++i)
    pair_control(workspace, fmt::format("{}.{}", path, i),
                 property.with(&Property::label, fmt::format("Point {} x", i + 1))
                     .with(&Property::second_label, fmt::format("Point {} y", i + 1)),
                 &node.children[i]);
}

// Typed as "1, 3".
void integers_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  std::string text = node ? node->text : "";
  for (const Node& each : node ? std::span(node->children) : std::span<const Node>())
    text += (text.empty() ? "" : ", ") + each.text;
  row_label(property.label, property.help);
  const std::optional<std::string> typed = text_box(text);
  tooltip("Numbers with commas between them. Or click a slit on the picture");
  if (!typed) return;
  if (trimmed(*typed).empty()) return workspace.erase(path);
  std::vector<Node> numbers;
  for (const auto part : std::views::split(*typed, ','))
    numbers.push_back(document::scalar(std::string(trimmed({part.begin(), part.end()}))));
  workspace.set(path, document::list(numbers));
}

}  // namespace

std::vector<std::string> material_names() {
  std::vector<std::string> names;
  for (const waves::NamedMaterial& named : waves::material_library()) names.push_back(named.name);
  return names;
}

void property_control(Workspace& workspace, const Property& property, std::optional<double> automatic) {
  const std::string path = property.path();
  const Node* node = find_value(workspace.now().document, path);
  const std::string typed = node ? node->text : std::string(property.fallback);
  const std::string& label = property.label;
  if (property.type == Type::material) return material_control(workspace, path, property, node);
  const IdScope id(path);
  std::optional<std::string> text;
  if (property.type == Type::quantity || property.type == Type::integer) {
    text = number_control(workspace.now(), property, label, typed, automatic);
    if (text && (trimmed(*text).empty() || same_word(*text, "auto"))) return workspace.erase(path);
  } else if (property.type == Type::point || property.type == Type::pair) {
    if (node || !property.fallback.empty()) pair_control(workspace, path, property, node);
  } else if (property.type == Type::choice) {
    const auto now =
        std::ranges::find_if(property.options, [&](const auto& each) { return !node || same_word(each.name, typed); });
    if (const document::Option* chosen = option_control(label, property, *now)) text = chosen->name;
  } else if (property.type == Type::flag) {
    row_label(label, property.help);
    if (bool on = same_word(typed, "true"); ImGui::Checkbox("##flag", &on)) text = on ? "true" : "false";
    name_item("checkbox");
    tooltip(property.help);
  } else if (property.type == Type::text || property.type == Type::colour) {
    row_label(label, property.help);
    if (property.type == Type::colour) {
      ImGui::ColorButton("##swatch", ImGui::ColorConvertU32ToFloat4(picture::parse_colour(typed)),
                         ImGuiColorEditFlags_NoTooltip);
      ImGui::SameLine();
    }
    if (const auto words = text_box(typed)) workspace.set(path, document::words(*words));
  } else if (property.type == Type::nested) {
    nested_control(workspace, path, property, node);
  } else if (property.type == Type::points && node) {
    points_control(workspace, path, property, *node);
  } else if (property.type == Type::integers) {
    integers_control(workspace, path, property, node);
  }
  if (text) workspace.set(property, *text);
}

const document::Option* option_control(std::string_view label, const Property& property,
                                       const document::Option& current) {
  std::vector<std::string> labels;
  for (const document::Option& option : property.options) labels.push_back(option.label);
  const std::optional<std::size_t> chosen = choice_control(label, property.help, current.label, labels);
  return chosen ? &property.options[*chosen] : nullptr;
}

std::optional<Node> point_control(std::string_view label, std::string_view help, Node point) {
  const IdScope id(label);
  row_label(label, help);
  const float width = (ImGui::GetContentRegionAvail().x - px(4)) / 2;
  bool changed = false;
  for (Node& part : point.children) {
    const bool first = &part == point.children.data();
    const IdScope which(first ? "x" : "y");
    if (!first) ImGui::SameLine(0, px(4));
    const std::optional<std::string> typed = text_box(part.text, width);
    tooltip(first ? "The real part" : "The imaginary part");
    if (typed) part = document::words(*typed);
    changed = changed || typed;
  }
  return changed ? std::optional(std::move(point)) : std::nullopt;
}

void entry_controls(Workspace& workspace, const edit::Entry& entry) {
  const Node& node = *entry.node;
  document::Properties properties = entry.kind().properties;
  properties.erase(properties.begin());
  // Places are easier to drag than to slide, so they come last.
  std::ranges::stable_partition(
      properties, [](const Property& each) { return each.type != Type::point && each.type != Type::points; });
  std::ranges::stable_partition(properties, [&](const Property& each) {
    return each.key != schema().entry.name.key || entry.section == &document::monitor_section();
  });
  std::ranges::stable_partition(properties, [](const Property& each) {
    return each.type == Type::material || each.key == schema().shade.self.key;
  });
  table_controls(workspace, entry.path(), properties, node);
}

std::optional<std::string> slider_control(const document::Slider& slider, std::string label, double value, bool large) {
  return quantity_control({.label = std::move(label),
                           .help = slider.help,
                           .value = value,
                           .dimension = slider.value.dimension,
                           .low = slider.low,
                           .high = slider.high,
                           .step = slider.step,
                           .large = large});
}

void parameter_sliders(Workspace& workspace, bool letters) {
  for (const document::Slider& slider : workspace.setup().sliders) {
    if (slider.is_letter != letters) continue;
    const IdScope id(slider.name);
    const auto text = slider_control(workspace.steadied(slider), slider.label, slider.value.value, !letters);
    if (text) workspace.set(schema().parameter.value.within(slider.path), *text);
  }
}

}  // namespace phasor::ui
