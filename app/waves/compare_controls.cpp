#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/scene/files/toml.h"
#include "app/waves/wave_panels.h"
#include "sim/core/text.h"

namespace phasor::ui {
namespace {

using document::Node;

constexpr std::size_t kMostListed = 30;

// Something that the two runs can differ in.
struct Difference {
  std::string label;
  std::string setting;
  Node suggested;  // for the second run
  std::optional<Property> property{};
  const document::Slider* slider = nullptr;
  std::string subject{};  // that the second run is without
};

Difference in_property(const edit::Snapshot& snapshot, const Property& property, const std::string& label) {
  const std::string setting = property.path();
  const Node* now = find_value(snapshot.document, setting);
  Node suggested = now ? *now : document::scalar(std::string(property.fallback));
  if (property.type == Property::Type::material)
    suggested = document::words(same_word(suggested.text, "water") ? "glass" : "water");
  if (property.type == Property::Type::choice)
    suggested = document::words(property.options[!now || same_word(now->text, property.options[0].name) ? 1 : 0].name);
  return {label, setting, suggested, property};
}

// The properties offered are those of the selection, and of the entry that is being compared.
void add_entries(const edit::Snapshot& snapshot, const edit::Ids& selection, std::vector<Difference>& all) {
  const Node* compared = find_value(snapshot.document, schema().compare.setting);
  for (const edit::Entry& entry : edit::entries_of(snapshot.document)) {
    const document::Properties& properties = entry.kind().properties;
    const bool detailed =
        selection == edit::Ids{entry.node->id} || (compared && compared->text.starts_with(entry.path() + "."));
    if (!find_property(properties, schema().entry.enabled.key) || (entry.index >= kMostListed && !detailed)) continue;
    const std::string name = describe(entry);
    all.push_back({.label = "Without: " + name,
                   .setting = schema().entry.enabled.within(entry.path()).path(),
                   .suggested = document::scalar("false"),
                   .subject = name});
    for (const Property& property : std::span(properties).subspan(1)) {
      using enum Property::Type;
      const bool has_value = entry.node->find(property.key) || !property.fallback.empty() || property.type == choice;
      if (detailed && has_value &&
          std::ranges::count(std::array{quantity, integer, choice, material}, property.type) > 0)
        all.push_back(in_property(snapshot, property.within(entry.path()),
                                  fmt::format("{} of {}", property.label, entry.kind().label)));
    }
  }
}

std::vector<Difference> differences(const edit::Snapshot& snapshot, const edit::Ids& selection) {
  std::vector<Difference> all;
  for (const Property& key : document::Properties{schema().domain.polarization, schema().domain.background})
    all.push_back(in_property(snapshot, key, key.label));
  for (const document::Slider& slider : snapshot.setup->sliders) {
    const double far_end = slider.value.value < (slider.low + slider.high) / 2 ? slider.high : slider.low;
    all.push_back({slider.label, slider.name, document::scalar(format_quantity(far_end, slider.value.dimension)),
                   std::nullopt, &slider});
  }
  add_entries(snapshot, selection, all);
  return all;
}

// A file may compare what the panel does not offer.
Difference current_difference(const edit::Snapshot& snapshot, const std::vector<Difference>& all) {
  const std::string setting = find_value(snapshot.document, schema().compare.setting)->text;
  const auto found = std::ranges::find(all, setting, &Difference::setting);
  return found == all.end() ? Difference{setting, setting, {}} : *found;
}

void value_control(Workspace& workspace, const Difference& difference) {
  const document::Setup& second = *workspace.setup().sides().back();
  if (difference.slider) {
    if (const auto text = slider_control(workspace.steadied(*difference.slider), "Value",
                                         second.scope.values.at(difference.slider->name).value, false))
      workspace.set(schema().compare.value, *text);
  } else if (difference.property) {
    const Property& value = schema().compare.value;
    property_control(
        workspace,
        difference.property->within(value.table).with(&Property::key, value.key).with(&Property::label, value.label));
  }
}

}  // namespace

void compare_controls(Workspace& workspace) {
  const std::vector<Difference> all = differences(workspace.now(), workspace.selection);
  std::vector<std::string> labels{"nothing: one run"};
  const bool comparing = workspace.setup().waves()->compared != nullptr;
  const Difference current = comparing ? current_difference(workspace.now(), all) : Difference{labels[0], "", {}};
  for (const Difference& each : all) {
    const auto twins = std::ranges::count(all, each.label, &Difference::label);
    labels.push_back(twins > 1 ? fmt::format("{} ({})", each.label, each.setting.substr(0, each.setting.rfind('.')))
                               : each.label);
  }
  const auto chosen =
      choice_control("Differ in", "Splits the view into two runs in step. Select something to compare its properties",
                     current.label, labels);
  if (chosen == 0) return workspace.erase("compare");
  if (chosen) {
    const Difference& picked = all.at(*chosen - 1);
    return workspace.set("compare",
                         document::table({{"setting", document::words(picked.setting)}, {"value", picked.suggested}}));
  }
  if (comparing) value_control(workspace, current);
}

std::string comparison_label(const edit::Snapshot& snapshot, std::size_t side) {
  if (const Node* labels = find_value(snapshot.document, schema().compare.labels))
    return labels->children.at(side).text;
  const Difference difference = current_difference(snapshot, differences(snapshot, {}));
  const Node* own = find_value(snapshot.document, side == 0 ? difference.setting : "compare.value");
  if (!difference.subject.empty())
    return (own && same_word(own->text, "false") ? "Without: " : "With: ") + difference.subject;
  const std::optional<Property>& property = difference.property;
  const std::string fallback =
      !property ? "as usual"
                : (property->options.empty() ? std::string(property->fallback) : property->options[0].name);
  if (difference.slider) {
    const Quantity value = snapshot.setup->sides()[side]->scope.values.at(difference.slider->name);
    return fmt::format("{}: {}", difference.label, format_quantity(value.value, value.dimension));
  }
  return fmt::format("{}: {}", difference.label,
                     !own ? fallback : (own->is_scalar() ? own->text : io::inline_toml(*own)));
}

}  // namespace phasor::ui
