#include "app/shell/inspector.h"

#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/scene/editing/materials.h"
#include "app/scene/files/toml.h"
#include "app/scene/schema/read_waves.h"
#include "sim/core/text.h"
#include "sim/waves/model/materials/library.h"

namespace phasor::ui {
namespace {

using document::Node;
using Type = Property::Type;

double scale_of(const edit::Snapshot& snapshot, const Property& property) {
  using Scale = Property::Scale;
  const Scale scale = property.scale;
  const document::WaveSetup* waves = snapshot.setup->waves();
  if (!waves || scale == Scale::one) return 1;
  if (scale == Scale::domain) return std::max(waves->scene.domain.size.x, waves->scene.domain.size.y);
  const edit::OpenedScene& first = *snapshot.origin;
  if (scale == Scale::first_domain) return std::max(first.size.x, first.size.y);
  if (scale == Scale::wavelength) return first.wavelength;
  if (scale == Scale::period) return first.period;
  if (scale == Scale::speed) return first.wavelength / first.period;
  if (scale == Scale::field) return first.amplitude;
  if (scale != Scale::medium) return (scale == Scale::frequency ? 1 : kTwoPi * kVacuumPermittivity) / first.period;
  const waves::Wave wave = waves->scene.domain.wave;
  const waves::Mechanics medium = first.medium == waves::Mechanics() ? usual_medium(wave).mechanics : first.medium;
  return medium.*schema().medium(wave).member_of(property);
}

// Round ends about the value, within those of the panel's own slider where that is the narrower.
edit::NewSlider slider_for(const Property& property, const std::string& path, const QuantityControl& control,
                           std::string name) {
  const double value = control.value;
  const bool is_size =
      value != 0 && property.type != Type::point && property.type != Type::points && property.dimension != kAngle;
  auto [low, high] = is_size ? std::minmax({0.6 * value, 1.8 * value}) : std::pair(control.low, control.high);
  if (property.type == Type::integer || control.high <= 4 * control.low)
    std::tie(low, high) = std::pair(control.low, control.high);
  low = std::min(value, std::max(low, property.allowed.low));
  return {path,
          std::move(name),
          control.label,
          {value, property.dimension},
          low,
          std::max(value, high),
          property.type == Type::integer};
}

void make_slider(Workspace& workspace, const edit::NewSlider& slider) {
  workspace.offer.reset();
  workspace.begin_step();
  workspace.add([slider](edit::Document& document, const edit::Setup& /*setup*/) {
    return edit::Ids{add_slider(document, slider)};
  });
}

void show_offer(Workspace& workspace, const std::string& path) {
  if (!workspace.offer || workspace.offer->path != path) return;
  const edit::NewSlider slider = *workspace.offer;
  paragraph(fmt::format("“{}” is a new name.", slider.name), kAccent);
  if (flat_button("Make it a slider", "It starts at the value that is here now", true)) make_slider(workspace, slider);
  ImGui::SameLine();
  if (flat_button("No", "Leaves the value as it is")) workspace.offer.reset();
}

// A frequency that is typed for a wavelength is shown as it was typed.
void show_typed(const std::string& typed, const Scope& scope, QuantityControl& control) {
  const Expression expression(same_word(typed, document::kFlatFace) ? "1 / 0" : typed);
  const Quantity value = expression.evaluate(scope);
  const bool fits = std::isfinite(value.value) && (value.dimension == control.dimension || value.dimension == kNumber);
  control.value = fits ? value.value : control.high;
  if (!expression.is_literal() || !fits) control.shown = typed;
}

// Shows the number at that path, and returns its new text.
std::optional<std::string> number_control(Workspace& workspace, Property property, const std::string& path,
                                          std::string label, const std::string& typed,
                                          std::optional<double> automatic = std::nullopt) {
  const document::Setup& setup = workspace.setup();
  if (setup.waves()) property = for_wave(property, setup.waves()->scene.domain.wave);
  const double scale = scale_of(workspace.now(), property);
  QuantityControl control{.label = std::move(label),
                          .help = std::string(property.help),
                          .value = automatic.value_or(0),
                          .dimension = property.dimension,
                          .low = property.slider.low * scale,
                          .high = property.slider.high * scale,
                          .step = property.type == Type::integer ? 1.0 : 0.0};
  if (property.slider.high == document::kHuge) control.high = control.low;
  if (!typed.empty()) show_typed(typed, setup.scope, control);
  if (typed.empty() && !automatic) control.shown = "auto";
  // A concave face keeps its sign as it is slid.
  if (control.value < 0 && control.low > 0)
    std::tie(control.low, control.high) = std::pair(-control.high, -control.low);
  const bool can_slide = setup.waves() && !path.starts_with("compare") && control.shown != "auto" &&
                         !same_word(typed, document::kFlatFace);
  const auto own = std::ranges::find(setup.sliders, typed, &document::Slider::name);
  if (can_slide) {
    control.button = [&] {
      if (own != setup.sliders.end()) {
        if (small_button(kSliderIcon, "Change its slider's label and range", true))
          workspace.select(find_value(workspace.now().document, own->path)->id);
      } else if (small_button(kSliderIcon, "Make this a slider")) {
        std::string word = lowercase(control.label);
        std::ranges::replace(word, ' ', '_');
        make_slider(workspace, slider_for(property, path, control, edit::free_name(setup, word)));
      }
    };
  }
  std::optional<std::string> text = quantity_control(control);
  show_offer(workspace, path);
  const std::string word(trimmed(text.value_or("")));
  const bool is_known = setup.scope.values.contains(word) || word == "c" || word == "π" ||
                        std::ranges::any_of(std::array{"pi", "auto", "nan", "inf", document::kFlatFace},
                                            [&](const char* each) { return same_word(word, each); });
  if (!can_slide || !is_identifier(word) || is_known) return text;
  workspace.offer = slider_for(property, path, control, word);
  return std::nullopt;
}

// There, only places along x count.
bool is_on_string(const Workspace& workspace) {
  return workspace.setup().waves() && workspace.setup().waves()->scene.domain.wave == waves::Wave::string;
}

void pair_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  const std::string fallback(property.fallback);
  const std::array typed{node ? node->children[0].text : fallback, node ? node->children[1].text : fallback};
  for (const std::size_t axis : {0U, 1U}) {
    if (axis == 1 && is_on_string(workspace) && !path.starts_with("domain")) continue;
    const std::string own = fmt::format("{}.{}", path, axis);
    const auto text =
        number_control(workspace, property, own, axis == 0 ? property.label : property.second_label, typed[axis]);
    if (text && node) workspace.set(own, document::scalar(*text));
    if (text && !node)
      workspace.set(path, document::list({document::scalar(axis == 0 ? *text : fallback),
                                          document::scalar(axis == 1 ? *text : fallback)}));
  }
}

// Its place in the list below.
std::size_t form_of(const waves::Lens& lens) {
  const auto [low, high] = std::minmax(lens.front, lens.back);
  if (lens.focal_length != 0) return 5;
  if (std::isinf(high)) return low > 0 ? 2 : 3;
  if (low > 0) return 0;
  return high < 0 ? 1 : 4;
}

// A lens's form, and then the radius of each face.
void faces_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  const std::vector<std::string> forms{"convex",        "concave",  "plano-convex",
                                       "plano-concave", "meniscus", "by focal length"};
  const waves::Scene& scene = workspace.setup().waves()->scene;
  const auto object =
      std::ranges::find(scene.objects, find_value(workspace.now().document, property.table)->id, &waves::Object::id);
  if (const auto* lens = object == scene.objects.end() ? nullptr : object->shape.as<waves::Lens>()) {
    const std::optional<std::size_t> form =
        choice_control("Faces", "The form of the lens", forms[form_of(*lens)], forms);
    const double size = std::min({std::abs(lens->front), std::abs(lens->back), 10 * lens->height});
    const auto radius = [&](double share) { return document::scalar(format_quantity(share * size * 1.0005, kLength)); };
    const Node flat = document::words(document::kFlatFace);
    const double frequency = waves::main_frequency(scene);
    const double power =
        lens->power(object->material.travelling_index(frequency) / scene.background.travelling_index(frequency));
    if (form == 5)
      workspace.set(property.table + ".focal_length",
                    document::scalar(format_quantity(power != 0 ? 1 / power : lens->height, kLength, 3)));
    if (form && form != 5)
      workspace.set(path, std::array{radius(1), radius(-1), document::list({flat, radius(1)}),
                                     document::list({flat, radius(-1)}), document::list({radius(1), radius(-2)})}
                              .at(*form));
  }
  for (std::size_t i = 0; node && i < node->values().size(); ++i) {
    const std::string own = node->is_scalar() ? path : fmt::format("{}.{}", path, i);
    const char* label = node->is_scalar() ? "Radius" : (i == 0 ? "Front radius" : "Back radius");
    if (const auto text = number_control(workspace, property, own, label, node->values()[i].text))
      workspace.set(own, document::scalar(*text));
  }
}

// Of two keys that say the same thing, the one in use is shown, or else the first.
void table_controls(Workspace& workspace, const std::string& path, const document::Properties& properties,
                    const Node& node) {
  for (const Property& property : properties) {
    const Property* rival = find_property(properties, property.replaces);
    if (rival && property.type != Type::faces && !node.find(property.key) &&
        (node.find(rival->key) || rival->fallback.size() >= property.fallback.size()))
      continue;
    if (node.find(property.key) || !property.is_shown || property.is_shown(node, workspace.setup().waves()->scene))
      property_control(workspace, property.within(path));
  }
}

Node typical_table(const edit::Snapshot& snapshot, const document::Properties& properties) {
  Node table;
  for (const Property& each : properties)
    table.set(each.key, document::scalar(format_quantity(each.typical * scale_of(snapshot, each), each.dimension)));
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

// For any wave but light. A table's keys are all shown, with the values that they have if they are left out.
void medium_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  const waves::Scene& scene = workspace.setup().waves()->scene;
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

void material_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  if (!workspace.setup().waves()->scene.domain.is_light()) return medium_control(workspace, path, property, node);
  std::vector<std::string> names = edit::material_names(waves::Wave::electromagnetic);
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
  if (const auto text =
          number_control(workspace, index, index.path(), index.label, fmt::format("{:.4f}", value.real())))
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

// A frequency that is typed for a source's wavelength becomes its frequency, and the reverse.
void set_either(Workspace& workspace, const Property& property, const std::string& text) {
  const document::SignalKeys& signal = schema().signal;
  const bool is_wavelength = property.key == signal.wavelength.key;
  workspace.notices.attempt([&] {
    const Property& other = is_wavelength ? signal.frequency : signal.wavelength;
    const bool swaps = property.replaces == other.key && blaming(property.path(), [&] {
                                                           return Expression(text).evaluate(workspace.setup().scope);
                                                         }).dimension == other.dimension;
    workspace.set(swaps ? other.within(property.table) : property, text);
  });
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

std::optional<std::string> flag_control(const Property& property, bool on) {
  row_label(property.label, property.help);
  const bool changed = ImGui::Checkbox("##flag", &on);
  name_item("checkbox");
  tooltip(property.help);
  if (!changed) return std::nullopt;
  return on ? "true" : "false";
}

void expression_control(Workspace& workspace, const Property& property, const std::string& typed) {
  row_label(property.label, property.help);
  const std::optional<std::string> text = text_box(typed);
  tooltip(property.help);
  if (text) trimmed(*text).empty() ? workspace.erase(property.path()) : workspace.set(property, *text);
}

void words_control(Workspace& workspace, const Property& property, const std::string& typed) {
  row_label(property.label, property.help);
  if (property.type == Type::colour) {
    ImGui::ColorButton("##swatch", ImGui::ColorConvertU32ToFloat4(picture::parse_colour(typed)),
                       ImGuiColorEditFlags_NoTooltip);
    ImGui::SameLine();
  }
  if (const auto words = text_box(typed)) workspace.set(property.path(), document::words(*words));
}

}  // namespace

void property_control(Workspace& workspace, const Property& property, std::optional<double> automatic) {
  const std::string path = property.path();
  const Node* node = find_value(workspace.now().document, path);
  const std::string typed = node ? node->text : std::string(property.fallback);
  const std::string& label = property.label;
  if (property.type == Type::material) return material_control(workspace, path, property, node);
  const IdScope id(path);
  std::optional<std::string> text;
  if (property.type == Type::quantity || property.type == Type::integer) {
    text = number_control(workspace, property, path, label, typed, automatic);
    if (text && (trimmed(*text).empty() || same_word(*text, "auto"))) return workspace.erase(path);
    if (text && !property.replaces.empty()) return set_either(workspace, property, *text);
  } else if (property.type == Type::faces) {
    faces_control(workspace, path, property, node);
  } else if (property.type == Type::expression) {
    expression_control(workspace, property, typed);
  } else if (property.type == Type::point || property.type == Type::pair) {
    if (node || !property.fallback.empty()) pair_control(workspace, path, property, node);
  } else if (property.type == Type::choice) {
    const auto now =
        std::ranges::find_if(property.options, [&](const auto& each) { return !node || same_word(each.name, typed); });
    if (const document::Option* chosen = option_control(label, property, *now)) text = chosen->name;
  } else if (property.type == Type::flag) {
    text = flag_control(property, node || !automatic ? same_word(typed, "true") : *automatic != 0);
  } else if (property.type == Type::text || property.type == Type::colour) {
    words_control(workspace, property, typed);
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
  if (!entry.section->chooser.key.empty()) properties.erase(properties.begin());
  if (is_on_string(workspace) && entry.section == &document::object_section())
    std::erase_if(properties, [](const Property& each) { return each.dimension == kAngle; });
  // Places are easier to drag than to slide, so they come last.
  std::ranges::stable_partition(
      properties, [](const Property& each) { return each.type != Type::point && each.type != Type::points; });
  std::ranges::stable_partition(properties, [&](const Property& each) {
    return each.key != schema().entry.name.key || entry.section != &document::object_section();
  });
  std::ranges::stable_partition(properties, [](const Property& each) {
    return each.type == Type::material || each.key == schema().shade.self.key;
  });
  table_controls(workspace, entry.path(), properties, node);
}

std::optional<std::string> slider_control(const document::Slider& slider, std::string label, double value, bool large,
                                          std::function<void()> button) {
  return quantity_control({.label = std::move(label),
                           .help = slider.help,
                           .value = value,
                           .dimension = slider.value.dimension,
                           .low = slider.low,
                           .high = slider.high,
                           .step = slider.step,
                           .large = large,
                           .button = std::move(button)});
}

void parameter_sliders(Workspace& workspace, bool letters) {
  const document::WaveSetup* waves = workspace.setup().waves();
  for (const document::Slider& slider : workspace.setup().sliders) {
    if (slider.is_letter != letters) continue;
    const IdScope id(slider.name);
    const auto plot = [&] {
      const bool is_plotted = waves->plot_against == slider.name;
      if (!small_button(kCurveIcon, "Plot a reading against this slider", is_plotted)) return;
      is_plotted ? workspace.erase(schema().view.plot_against.path())
                 : workspace.set(schema().view.plot_against, document::words(slider.name));
    };
    const bool has_readings = waves && !waves->scene.monitors.empty();
    const auto text = slider_control(workspace.steadied(slider), slider.label, slider.value.value, !letters,
                                     has_readings ? plot : std::function<void()>());
    if (text) workspace.slide(slider, *text);
  }
}

}  // namespace phasor::ui
