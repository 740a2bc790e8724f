#include "app/scene/editing/comparison.h"

#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/scene/editing/materials.h"
#include "app/scene/files/toml.h"

namespace phasor::edit {
namespace {

constexpr std::size_t kMostListed = 30;

Node other_material(const waves::Scene& scene, const std::string& name) {
  if (!scene.domain.is_light()) return slower_material(scene);
  return document::words(same_word(name, "water") ? "glass" : "water");
}

Difference in_property(const Document& scene, const Property& property, const std::string& label) {
  const std::string setting = property.path();
  const Node* now = find_value(scene, setting);
  Node suggested = now ? *now : document::scalar(std::string(property.fallback));
  if (property.type == Property::Type::material) suggested = other_material(empty_scene(scene), suggested.text);
  if (property.type == Property::Type::choice)
    suggested = document::words(property.options[!now || same_word(now->text, property.options[0].name) ? 1 : 0].name);
  return {label, setting, suggested, property};
}

// The properties offered are those of the selection, and of the entry that is being compared.
void add_entries(const Document& scene, const Ids& selection, std::vector<Difference>& all) {
  const Node* compared = find_value(scene, schema().compare.setting);
  for (const Entry& entry : entries_of(scene)) {
    const document::Properties& properties = entry.kind().properties;
    const bool detailed =
        selection == Ids{entry.node->id} || (compared && compared->text.starts_with(entry.path() + "."));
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
        all.push_back(in_property(scene, property.within(entry.path()),
                                  fmt::format("{} of {}", property.label, entry.kind().label)));
    }
  }
}

}  // namespace

std::vector<Difference> differences(const Document& scene, const Setup& setup, const Ids& selection) {
  std::vector<Difference> all;
  for (const Property& key : document::Properties{schema().domain.polarization, schema().domain.background}) {
    if (setup.waves()->scene.domain.is_light() || key.type == Property::Type::material)
      all.push_back(in_property(scene, key, key.label));
  }
  for (const document::Slider& slider : setup.sliders) {
    const double far_end = slider.value.value < (slider.low + slider.high) / 2 ? slider.high : slider.low;
    all.push_back({slider.label, slider.name, document::scalar(format_quantity(far_end, slider.value.dimension)),
                   std::nullopt, &slider});
  }
  add_entries(scene, selection, all);
  return all;
}

// A file may compare what the panel does not offer.
Difference current_difference(const Document& scene, const std::vector<Difference>& all) {
  const std::string setting = find_value(scene, schema().compare.setting)->text;
  const auto found = std::ranges::find(all, setting, &Difference::setting);
  return found == all.end() ? Difference{setting, setting, {}} : *found;
}

namespace {

std::string run_name(const Document& scene, const Setup& setup, std::size_t side) {
  if (const Node* labels = find_value(scene, schema().compare.labels)) return labels->children.at(side).text;
  const Difference difference = current_difference(scene, differences(scene, setup, {}));
  const Node* own = find_value(scene, side == 0 ? difference.setting : "compare.value");
  if (!difference.subject.empty())
    return (own && same_word(own->text, "false") ? "Without: " : "With: ") + difference.subject;
  const std::optional<Property>& property = difference.property;
  const std::string fallback =
      !property ? "as usual"
                : (property->options.empty() ? std::string(property->fallback) : property->options[0].name);
  if (difference.slider) {
    const Quantity value = setup.sides()[side]->scope.values.at(difference.slider->name);
    return fmt::format("{}: {}", difference.label, format_quantity(value.value, value.dimension));
  }
  return fmt::format("{}: {}", difference.label,
                     !own ? fallback : (own->is_scalar() ? own->text : io::inline_toml(*own)));
}

}  // namespace

std::vector<std::string> run_names(const Document& scene, const Setup& setup) {
  if (!setup.waves()->compared) return {};
  return {run_name(scene, setup, 0), run_name(scene, setup, 1)};
}

}  // namespace phasor::edit
