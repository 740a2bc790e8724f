#include <fmt/format.h>
#include <fmt/ranges.h>
#include "app/scene/document/edits.h"
#include "app/shell/panels/run_panels.h"
#include "sim/core/text.h"
#include "sim/waves/model/tones.h"

namespace phasor::ui {
namespace {

struct Measurement : waves::MeasureOffer {
  std::string monitor;

  [[nodiscard]] std::string text(const std::vector<std::string>& given = {}) const {
    return fmt::format("{}({}{}{})", function, monitor, given.empty() ? "" : ", ", fmt::join(given, ", "));
  }
};

// The newest monitor's come first.
std::vector<Measurement> measurements_of(const waves::Scene& scene) {
  std::vector<Measurement> all;
  for (const waves::Monitor& monitor : scene.monitors | std::views::reverse) {
    for (const waves::MeasureOffer& offer : measures_for(monitor)) all.push_back({offer, monitor.name});
  }
  return all;
}

std::string card_name(const Measurement& measurement) {
  std::string name = measurement.label.substr(measurement.monitor.size() + 2);
  name[0] = static_cast<char>(std::toupper(name[0]));
  return name;
}

// What it is given after the monitor's name; nothing if the text is more than a call of that measurement.
std::optional<std::vector<std::string>> places_in(const std::string& text, const Measurement& measurement) {
  const std::string start = measurement.function + "(" + measurement.monitor;
  if (!text.starts_with(start) || text.find_first_of(",)", start.size()) != start.size()) return std::nullopt;
  std::vector<std::string> places;
  int depth = 1;
  for (const char letter : text.substr(start.size())) {
    if (depth == 0) return std::nullopt;
    depth += letter == '(' ? 1 : (letter == ')' ? -1 : 0);
    if (letter == ',' && depth == 1) {
      places.emplace_back();
    } else if (depth > 0 && (letter != ' ' || !places.back().empty())) {
      places.back() += letter;
    }
  }
  return places;
}

void place_controls(Workspace& workspace, const Property& measure, const Measurement& measurement,
                    std::vector<std::string> places) {
  if (measurement.places == 0) return;
  row_label(measurement.places == 1 ? "At" : "Between",
            "Places on the monitor's own axis, with their unit. Left empty, all of it counts");
  const bool was_given = !places.empty();
  places.resize(measurement.places);
  const float width = (ImGui::GetContentRegionAvail().x + px(4)) / static_cast<float>(places.size()) - px(4);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const IdScope id(std::to_string(i));
    if (i > 0) ImGui::SameLine(0, px(4));
    const std::optional<std::string> typed = text_box(places[i], width);
    if (!typed) continue;
    if (!was_given) places = {"-1e9", "1e18"};
    places.resize(measurement.places);
    places[i] = *typed;
    workspace.set(measure,
                  document::words(measurement.text(trimmed(*typed).empty() ? std::vector<std::string>() : places)));
  }
}

}  // namespace

void add_card(Workspace& workspace, const std::string& monitor) {
  std::vector<Measurement> all = measurements_of(workspace.setup().any_waves()->scene);
  std::ranges::stable_partition(all, [&](const Measurement& each) { return each.monitor == monitor; });
  if (all.empty())
    return workspace.notices.say("A card reads a monitor, so first add one with a green tool on the left.", true);
  workspace.begin_step();
  workspace.add([first = all.front()](edit::Document& scene, const edit::Setup& setup) {
    // A card has no number until the waves are steady. A pulse is for watching, though.
    if (std::ranges::none_of(sent_signals(setup.any_waves()->scene), &waves::Signal::pulsed))
      set_value(scene, schema().view.settle, document::scalar("true"));
    const document::Node card =
        document::table({{"name", document::words(card_name(first))}, {"measure", document::words(first.text())}});
    return edit::Ids{add_entry(scene, document::check_section(), card)};
  });
}

void card_controls(Workspace& workspace, const edit::Entry& card) {
  const document::CheckKeys& key = schema().check;
  const std::string path = card.path();
  const std::string text = card.node->text_of(key.measure.key);
  const std::vector<Measurement> all = measurements_of(workspace.setup().any_waves()->scene);
  const auto now =
      std::ranges::find_if(all, [&](const Measurement& each) { return places_in(text, each).has_value(); });
  std::vector<std::string> labels;
  for (const Measurement& each : all) labels.push_back(each.label);
  if (const auto chosen = choice_control("Measures", "What is read from a monitor",
                                         now == all.end() ? "as below" : now->label, labels)) {
    const bool is_named_by_user = now == all.end() || card.node->text_of(key.name.key) != card_name(*now);
    // The old theory was of something else, perhaps in another unit.
    workspace.edit([=, &key, picked = all[*chosen]](edit::Document& scene, const edit::Setup& /*setup*/) {
      set_value(scene, key.measure.within(path), document::words(picked.text()));
      if (!is_named_by_user) set_value(scene, key.name.within(path), document::words(card_name(picked)));
      for (const Property* old : {&key.theory, &key.tolerance}) erase_value(scene, old->within(path).path());
    });
  }
  if (now != all.end())
    place_controls(workspace, key.measure.within(path), *now,
                   places_in(text, *now).value_or(std::vector<std::string>()));
  for (const Property* each : {&key.theory, &key.tolerance, &key.name, &key.percent, &key.measure})
    property_control(workspace, each->within(path));
  if (card.node->find(key.written_for.key) && flat_button("The theory still holds", "For the scene as it now is", true))
    workspace.erase(key.written_for.within(path).path());
}

}  // namespace phasor::ui
