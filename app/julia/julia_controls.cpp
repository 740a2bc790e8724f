
#include "app/julia/julia_mode.h"
#include "app/scene/document/edits.h"
#include "app/scene/files/palettes.h"

namespace phasor::ui {

void JuliaMode::c_sliders() {
  const RealPoint now = c();
  const Real& map_height = setup().map().height;
  document::Node typed = edit::point_node(now, 1e-4);
  if (const document::Node* own = workspace_.now().document.root.find("c"); own && !moving_route()) typed = *own;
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
    std::optional<std::string> text = text_box(typed.children[part].text);
    tooltip("Every digit that you type is kept");
    if (slid && *slid != value) text = edit::point_node({*slid, 0}, span / (fine ? 1e5 : 1e3)).children[0].text;
    if (!text) continue;
    typed.children[part] = document::words(*text);
    set_c(typed);
  }
}

void JuliaMode::c_controls() {
  if (setup().has_map()) c_sliders();
  property_control(workspace_, schema().fractal.iterations, limit());
  parameter_sliders(workspace_, true);
  if (setup().has_map()) travel_controls();
}

void JuliaMode::travel_controls() {
  using Path = fractal::Travel::Path;
  const document::TravelKeys& key = schema().travel;
  const fractal::Travel route = setup().travel.value_or(fractal::Travel{});
  row_label(key.path.label, key.path.help);
  if (row_button(moving_route() ? kPauseIcon : kPlayIcon, "Lets c travel, or stops it (Space)", true)) toggle_travel();
  if (const document::Option* chosen =
          option_control("", key.path, key.path.option_of(stroke_ ? Path::drawn : route.path))) {
    stroke_.reset();
    if (chosen == &key.path.option_of(Path::drawn)) stroke_.emplace();
    if (!stroke_) {
      workspace_.set(key.path, chosen->name);
      workspace_.set_flag(key.moving, true);
    }
  }
  if (!setup().travel) return;
  property_control(workspace_, key.seconds);
  if (route.path == Path::cardioid) property_control(workspace_, key.multiplier);
  if (route.path != Path::circle) return;
  for (const Property* each : {&key.radius, &key.center}) property_control(workspace_, *each);
}

void JuliaMode::colour_controls() {
  const picture::Shading& shading = setup().look.shading;
  const document::ColourKeys& key = schema().colour;
  const Property& palettes = schema().fractal.palette;
  const document::Node* palette = find_value(workspace_.now().document, palettes);
  const std::string current = palette ? (palette->is_scalar() ? palette->text : "your own") : palettes.options[0].label;
  Property offered = palettes;
  offered.options.push_back({.label = "from a .map or .gpl file…"});
  if (const document::Option* chosen = option_control(offered.label, offered, {.label = current});
      chosen == &offered.options.back()) {
    services_.dialogs.picker.ask_to_open(
        "Import a palette", {".map", ".gpl"}, {}, [this](const std::filesystem::path& file) {
          services_.notices.attempt([&] { workspace_.set(schema().fractal.palette, io::read_palette(file)); });
        });
  } else if (chosen) {
    workspace_.set(palettes, chosen->name);
    workspace_.erase(key.inside.path());
  }
  gradient_.show(workspace_);
  property_control(workspace_, key.method);
  if (shading.method == picture::Shading::Method::trap) property_control(workspace_, key.trap);
  for (const Property* each : {&key.density, &key.offset, &key.cycle, &key.relief}) property_control(workspace_, *each);
  if (shading.relief > 0) property_control(workspace_, key.light);
  choice_control(workspace_, key.interior, shading.interior);
  row_label(key.inside.label, key.inside.help);
  if (const auto inside = colour_control(shading.inside)) workspace_.set(key.inside, picture::colour_text(*inside));
  ImGui::SameLine(0, px(24));
  switch_control(workspace_, key.follow, shading.follow);
}

}  // namespace phasor::ui
