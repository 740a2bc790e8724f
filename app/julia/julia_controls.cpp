#include <fmt/format.h>

#include "app/julia/explorer.h"
#include "app/scene/document/edits.h"
#include "app/shell/inspector.h"
#include "app/shell/panel.h"
#include "sim/core/text.h"

namespace phasor::ui {

void Explorer::c_sliders() {
  const RealPoint now = c();
  const Real& map_height = setup().map().height;
  document::Node typed = edit::point_node(now, 1e-4);
  if (const document::Node* own = workspace_.page().document.root.find("c"); own && !moving_route()) typed = *own;
  for (const std::size_t part : {0U, 1U}) {
    const IdScope id(part == 0 ? "real" : "imaginary");
    const Real& value = part == 0 ? now.x : now.y;
    row_label(part == 0 ? "Real part" : "Imaginary", "Of c");
    // The slider spans the map, so zooming the map makes it finer.
    const RealPoint& middle = setup().map().center;
    const Real span = map_height * (part == 0 ? 1.6 : 1);
    const Real low = (part == 0 ? middle.x : middle.y) - span / 2;
    double share = std::clamp(((value - low) / span).rounded(), 0.0, 1.0);
    std::optional<Real> slid;
    if (slider_track(share, 0, 1, ImGui::GetContentRegionAvail().x - px(96))) slid = low + span * share;
    const bool fine = ImGui::GetIO().KeyShift;
    if (fine && ImGui::IsItemActive()) slid = value + span * (ImGui::GetIO().MouseDelta.x / px(10000));
    tooltip("Hold Shift for fine control, or zoom the map");
    ImGui::SameLine(0, px(4));
    std::optional<std::string> text = text_box(typed.children[part].text, ImGui::GetContentRegionAvail().x);
    tooltip("Every digit that you type is kept");
    if (slid && *slid != value) text = edit::point_node({*slid, 0}, span / (fine ? 1e5 : 1e3)).children[0].text;
    if (!text) continue;
    typed.children[part] = document::words(*text);
    set_c(typed);
  }
}

void Explorer::c_controls() {
  if (setup().has_map()) c_sliders();
  property_control(workspace_, "", document::fractal_file_properties(), "iterations", limit());
  parameter_sliders(workspace_, true);
  if (setup().has_map()) travel_controls();
}

void Explorer::travel_controls() {
  using Path = fractal::Travel::Path;
  const document::Properties& properties = document::travel_properties();
  const document::Property& paths = *find_property(properties, "path");
  const fractal::Travel route = setup().travel.value_or(fractal::Travel{});
  const bool moving = moving_route().has_value();
  row_label("Travel", paths.help);
  if (icon_button(moving ? kPauseIcon : kPlayIcon, "Lets c travel, or stops it (Space)", ImGui::GetFrameHeight(), true))
    toggle_travel();
  ImGui::SameLine();
  const std::string& current = paths.choices.at(static_cast<std::size_t>(stroke_ ? Path::drawn : route.path));
  if (const auto chosen = choice_control("", paths.help, current, paths.choices)) {
    stroke_.reset();
    if (*chosen == "drawn") stroke_.emplace();
    if (!stroke_) {
      workspace_.set("travel.path", *chosen);
      workspace_.set("travel.moving", "true");
    }
  }
  if (!setup().travel) return;
  property_control(workspace_, "travel", properties, "seconds");
  if (route.path == Path::cardioid) property_control(workspace_, "travel", properties, "multiplier");
  if (route.path != Path::circle) return;
  for (const char* key : {"radius", "center"}) property_control(workspace_, "travel", properties, key);
}

void Explorer::colour_controls() {
  const picture::Shading& shading = setup().look.shading;
  const document::Properties& properties = document::colour_properties();
  const auto control = [&](const char* key) { property_control(workspace_, "colour", properties, key); };
  constexpr const char* kImport = "from a .map or .gpl file…";
  const document::Node* palette = workspace_.page().document.root.find("palette");
  std::vector<std::string> names = find_property(document::fractal_file_properties(), "palette")->choices;
  const std::string current = palette ? (palette->is_scalar() ? palette->text : "your own") : names.front();
  names.emplace_back(kImport);
  if (const auto chosen = choice_control("Palette", "The colours", current, names); chosen == kImport) {
    filing_.ask_for_palette();
  } else if (chosen) {
    workspace_.set("palette", *chosen);
    workspace_.erase("colour.inside");
  }
  gradient_.show(workspace_);
  control("method");
  if (shading.method == picture::Shading::Method::trap) control("trap");
  for (const char* key : {"density", "offset", "cycle", "relief"}) control(key);
  if (shading.relief > 0) control("light");
  const document::Property& interior = *find_property(properties, "interior");
  if (const auto chosen = choice_control(
          "Interior", interior.help, interior.choices.at(static_cast<std::size_t>(shading.interior)), interior.choices))
    workspace_.set("colour.interior", *chosen);
  row_label("Inside", find_property(properties, "inside")->help);
  if (const auto inside = colour_control(shading.inside))
    workspace_.set("colour.inside", picture::colour_text(*inside));
  ImGui::SameLine(0, px(24));
  if (switch_control("Follow zoom", shading.follow, find_property(properties, "follow")->help))
    workspace_.set("colour.follow", shading.follow ? "false" : "true");
}

}  // namespace phasor::ui
