#include "app/shell/inspector.h"

#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/scene/schema/read_waves.h"
#include "app/scene/space/space_setup.h"
#include "app/shell/inspector_parts.h"
#include "sim/core/text.h"
#include "sim/waves/model/tones.h"

namespace phasor::ui {
namespace {

// There, only places along x count.
bool is_on_string(const Workspace& workspace) {
  return workspace.setup().any_waves() && workspace.setup().any_waves()->scene.domain.wave == waves::Wave::string;
}

bool is_periodic(const Workspace& workspace, std::size_t axis) {
  if (const document::SpaceSetup* space = workspace.setup().space())
    return space->scene.boundaries.at(axis) == waves::Boundary::periodic;
  const waves::Domain& domain = workspace.setup().any_waves()->scene.domain;
  return (axis == 0 ? domain.x_boundary : domain.y_boundary) == waves::Boundary::periodic;
}

void pair_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node) {
  const std::size_t count = node ? node->children.size() : (workspace.setup().space() ? 3 : 2);
  const std::string& second = property.second_label;
  const std::array labels{property.label, second,
                          second.ends_with(" y") ? second.substr(0, second.size() - 1) + 'z' : "Depth"};
  for (std::size_t axis = 0; axis < count; ++axis) {
    if (axis == 1 && is_on_string(workspace) && !path.starts_with("domain")) continue;
    if (path == schema().domain.bloch.path() && !is_periodic(workspace, axis)) continue;
    const std::string own = fmt::format("{}.{}", path, axis);
    const std::string typed = node ? node->children[axis].text : std::string(property.fallback);
    const auto text = number_control(workspace, property, own, labels.at(axis), typed);
    if (text && node) workspace.set(own, document::scalar(*text));
    if (!text || node) continue;
    std::vector values(count, document::scalar(typed));
    values[axis] = document::scalar(*text);
    workspace.set(path, document::list(values));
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
  const waves::Scene& scene = workspace.setup().any_waves()->scene;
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

void points_control(Workspace& workspace, const std::string& path, const Property& property, const Node& node) {
  constexpr std::size_t kMostPointsListed = 8;
  const std::string noun = property.label.substr(0, property.label.find(' '));
  if (node.children.size() > kMostPointsListed)
    return paragraph(fmt::format("{} points", node.children.size()), kMuted);
  for (std::size_t i = 0; i < node.children.size(); ++i)
    pair_control(workspace, fmt::format("{}.{}", path, i),
                 property.with(&Property::label, fmt::format("{} {} x", noun, i + 1))
                     .with(&Property::second_label, fmt::format("{} {} y", noun, i + 1)),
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

// Each of three values that counts in this polarisation.
void principal_control(Workspace& workspace, const Property& property, const Node& node) {
  const document::WaveSetup* flat = workspace.setup().waves();
  const bool ez = flat && flat->scene.domain.polarization == waves::Polarization::ez;
  for (std::size_t axis = ez ? 2 : 0; axis < (ez || !flat ? 3U : 2U); ++axis) {
    const std::string path = fmt::format("{}.{}", property.path(), axis);
    const std::string label = fmt::format("{} {}", property.label, std::array{"along", "across", "along z"}.at(axis));
    const std::string& typed = node.children[axis].text;
    const IdScope id(path);
    const bool varies = document::is_in_place(typed, workspace.setup().scope);
    if (varies) row_label(label, "An expression in x, y and r from the object's centre");
    if (const auto text = varies ? text_box(typed) : number_control(workspace, property, path, label, typed))
      workspace.set(path, document::scalar(*text));
  }
  if (ez) paragraph("The other two values count in Hz, which is under Domain.", kMuted);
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

// A word, or else an expression in t.
void waveform_control(Workspace& workspace, const Property& property, const std::string& typed) {
  const waves::Scene& scene = workspace.setup().any_waves()->scene;
  Property forms = property;
  forms.options.push_back({-1, "", "typed"});
  const auto now = std::ranges::find_if(forms.options.begin(), forms.options.end() - 1,
                                        [&](const auto& each) { return typed.empty() || same_word(each.name, typed); });
  if (const document::Option* chosen = option_control(property.label, forms, *now); chosen && chosen != &*now) {
    const auto source =
        std::ranges::find(scene.sources, find_value(workspace.now().document, property.table)->id, &waves::Source::id);
    const double period = 1 / source->signal.frequency;
    const std::string burst = fmt::format("sin(2 * pi * t / {}) * step({} - t)", format_quantity(period, kTime),
                                          format_quantity(5 * period, kTime));
    workspace.set(property, document::words(chosen->name.empty() ? burst : chosen->name));
  }
  if (now->name.empty()) expression_control(workspace, property.with(&Property::label, "In t"), typed);
}

// Returns false, and shows nothing, if the value needs only its usual control.
bool formula_control(Workspace& workspace, const Property& property, const Node* node, const std::string& typed) {
  if (property.type == Type::choice && property.takes_formula) {
    waveform_control(workspace, property, typed);
  } else if (property.type == Type::principal && node && !node->is_scalar()) {
    principal_control(workspace, property, *node);
  } else if (property.takes_formula && document::is_in_place(typed, workspace.setup().scope)) {
    expression_control(workspace, property, typed);
  } else {
    return false;
  }
  return true;
}

}  // namespace

// Of two keys that say the same thing, the one in use is shown, or else the first.
void table_controls(Workspace& workspace, const std::string& path, const document::Properties& properties,
                    const Node& node) {
  for (const Property& property : properties) {
    const Property* rival = find_property(properties, property.replaces);
    if (rival && property.type != Type::faces && !node.find(property.key) &&
        (node.find(rival->key) || rival->fallback.size() >= property.fallback.size()))
      continue;
    if (node.find(property.key) || !property.is_shown || property.is_shown(node, workspace.setup().any_waves()->scene))
      property_control(workspace, property.within(path));
  }
}

// A slider keeps the ends that it opened with, but a new frequency or time must suit the waves as they now are.
Node typical_value(const edit::Snapshot& snapshot, const Property& property) {
  double scale = scale_of(snapshot, property);
  if (const document::WaveSetup* setup = snapshot.setup->any_waves()) {
    if (property.scale == Property::Scale::period) scale = reference_period(setup->scene);
    if (property.scale == Property::Scale::frequency) scale = 1 / reference_period(setup->scene);
  }
  return document::scalar(format_quantity(property.typical * scale, property.dimension));
}

Node typical_table(const edit::Snapshot& snapshot, const document::Properties& properties) {
  Node table;
  for (const Property& each : properties) table.set(each.key, typical_value(snapshot, each));
  return table;
}

void property_control(Workspace& workspace, const Property& property, std::optional<double> automatic) {
  const std::string path = property.path();
  const Node* node = find_value(workspace.now().document, path);
  const std::string typed = node ? node->text : std::string(property.fallback);
  const std::string& label = property.label;
  if (property.type == Type::material) return material_control(workspace, path, property, node);
  const IdScope id(path);
  std::optional<std::string> text;
  if (formula_control(workspace, property, node, typed)) return;
  if (property.type == Type::quantity || property.type == Type::integer || property.type == Type::principal) {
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
  // A vector or a word has a control of its own.
  std::erase_if(properties, [](const Property& each) { return each.type == Type::nested && !each.inner; });
  if (is_on_string(workspace) && entry.section == &document::object_section())
    std::erase_if(properties, [](const Property& each) { return each.dimension == kAngle; });
  // Places are easier to drag than to slide, so they come last.
  std::ranges::stable_partition(
      properties, [](const Property& each) { return each.type != Type::point && each.type != Type::points; });
  std::ranges::stable_partition(properties, [&](const Property& each) {
    return each.key != schema().entry.name.key || entry.section->list.key != schema().objects.key;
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
  const document::WaveSetup* waves = workspace.setup().any_waves();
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
