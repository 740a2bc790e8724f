#include "app/space/space_tools.h"

#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/scene/files/toml.h"
#include "app/scene/space/space_setup.h"

namespace phasor::ui {
namespace {

constexpr auto kSources = &document::SpaceSchema::sources;
constexpr auto kObjects = &document::SpaceSchema::objects;
constexpr auto kMonitors = &document::SpaceSchema::monitors;

constexpr auto kSpaceTools = std::to_array<SpaceTool>({
    {"Dipole", "L 0 -9 0 9  L -3.5 -5 0 -9 3.5 -5  A 0 0 8 -35 35  A 0 0 8 145 215", kSources,
     "type = 'dipole', center = {at}, direction = [0, 0, 1], {signal}"},
    {"Plane wave", "L -8 -8 -8 8  L -3 -8 -3 8  L 1 0 9 0  L 5 -4 9 0 5 4", kSources,
     "type = 'plane', direction = [1, 0, 0], polarization = [0, 0, 1], {signal}"},
    {"Beam", "L -9 -3 0 -4 9 -8  L -9 3 0 4 9 8  L -6 0 5 0", kSources,
     "type = 'beam', center = {at}, direction = [1, 0, 0], polarization = [0, 0, 1], waist = {size}, {signal}"},
    {"Port, which feeds the wire that it lies on", "L 0 -10 0 -5  L 0 5 0 10  C 0 0 5  L -2.5 1 -1 -1.5 1 1.5 2.5 -1",
     kSources, "type = 'port', from = {under}, to = {over}, {signal}"},
    {"Mode of the guide that it lies in", "L -9.5 -6 9.5 -6  L -9.5 6 9.5 6  L -5 -5 0 -3 4 0 0 3 -5 5", kSources,
     "type = 'mode', center = {at}, direction = [1, 0, 0], {signal}"},
    {"Box", "P -8 -3 3 -3 3 8 -8 8  L -8 -3 -3 -8 8 -8 8 3 3 8  L 3 -3 8 -8", kObjects,
     "shape = 'box', center = {at}, size = [{size}, {size}, {size}], material = {{ index = 1.5 }}"},
    {"Sphere", "C 0 0 8.5  A 0 -9 12 48 132", kObjects,
     "shape = 'sphere', center = {at}, radius = {half}, material = {{ index = 1.5 }}"},
    {"Cylinder", "L -6 -6 -6 6  L 6 -6 6 6  A 0 -12 8.5 45 135  A 0 0 8.5 225 315  A 0 0 8.5 45 135", kObjects,
     "shape = 'cylinder', from = {below}, to = {above}, radius = {half}, material = {{ index = 1.5 }}"},
    {"Mirror", "F -4 -5 4 -9.5 4 5 -4 9.5", kObjects,
     "shape = 'box', center = {at}, size = [0, {wide}, {wide}], material = 'metal'"},
    {"Wire", "L -6 9 6 -9", kObjects,
     "shape = 'wire', points = [{below}, {above}], radius = {thin}, material = 'metal'"},
    {"Probe", "C 0 0 7  D 0 0 2.5", kMonitors, "type = 'probe', name = '{name}', center = {at}"},
    {"Polarimeter", "C 0 0 8  L -4 4 4 -4  L 0 -4 4 -4 4 0", kMonitors,
     "type = 'polarization', name = '{name}', center = {at}"},
    {"Screen", "L 0 -9 0 9  D 0 -9 1.8  D 0 9 1.8", kMonitors,
     "type = 'screen', name = '{name}', from = {bottom}, to = {top}"},
    {"Flux", "P -3 -5 3 -9 3 5 -3 9  L -9 0 9 0  L 6 -3 9 0 6 3", kMonitors,
     "type = 'flux', name = '{name}', center = {at}, size = [0, {wide}, {wide}]"},
    {"Far field", "C -4.7 0 4.7  C 4.7 0 4.7", kMonitors,
     "type = 'far_field', name = '{name}', center = [0, 0, 0], size = {box}"},
    {"Impedance of the first port", "L -8 8 -3 8 -3 5  A 0 -1.5 7 115 425  L 3 5 3 8 8 8", kMonitors,
     "type = 'impedance', name = '{name}'"},
});

}  // namespace

void SpaceTool::add(Workspace& workspace, Vec3 place) const {
  workspace.begin_step();
  workspace.add([this, place](edit::Document& document, const edit::Setup& setup) {
    const waves3d::Scene& scene = setup.space()->scene;
    const double wavelength = kLightSpeed / scene.frequency();
    const double side = std::min({scene.size.x, scene.size.y, scene.size.z});
    const auto metres = [](double value) { return fmt::format("'{}'", format_quantity(value, kLength, 3)); };
    const auto triple = [&](Vec3 v) { return fmt::format("[{}, {}, {}]", metres(v.x), metres(v.y), metres(v.z)); };
    const auto raised = [&](double by) { return triple(scene.bounds().nearest_to(place + Vec3{0, 0, by})); };
    const std::string keys = fmt::format(
        fmt::runtime(entry), fmt::arg("at", triple(place)), fmt::arg("below", raised(-wavelength / 4)),
        fmt::arg("above", raised(wavelength / 4)), fmt::arg("under", raised(-scene.cell / 2)),
        fmt::arg("over", raised(scene.cell / 2)), fmt::arg("bottom", raised(-scene.size.z)),
        fmt::arg("top", raised(scene.size.z)), fmt::arg("size", metres(side / 4)), fmt::arg("half", metres(side / 7)),
        fmt::arg("wide", metres(0.8 * side)), fmt::arg("thin", metres(wavelength / 500)),
        fmt::arg("box", triple(scene.size * 0.92)), fmt::arg("name", edit::free_name(setup, "reading")),
        fmt::arg("signal", "wavelength = " + metres(wavelength)));
    return edit::Ids{add_entry(document, document::space_schema().*section, io::parse_setting("{ " + keys + " }"))};
  });
}

void space_tool_strip(Box box, const SpaceTool*& chosen) {
  const bool in_a_row = box.size().x > box.size().y;
  const Pane pane("tools", box, {4, 4},
                  ImGuiWindowFlags_NoScrollbar | (in_a_row ? ImGuiWindowFlags_HorizontalScrollbar : 0));
  const float side = std::floor(in_a_row ? box.size().y - px(8) : (box.size().x - px(8)) / 2);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2());
  if (icon_button(kPointerIcon, "Select, drag and orbit (Esc)", side, !chosen)) chosen = nullptr;
  int column = 0;
  for (const SpaceTool& tool : kSpaceTools) {
    if (!in_a_row && (&tool == kSpaceTools.data() || (&tool - 1)->section != tool.section)) {
      ImGui::Dummy({0, px(3)});
      ImGui::Separator();
      ImGui::Dummy({0, px(3)});
      column = 0;
    }
    if (in_a_row || column++ % 2 == 1) ImGui::SameLine();
    const ImU32 ink = tool.section == kObjects
                          ? kText
                          : (tool.section == kSources ? Ink{0xf2e29a, 0x8a6500} : Ink{0xb4ebc0, 0x0a7328});
    if (icon_button(tool.icon, fmt::format("{}: click where it goes", tool.name), side, chosen == &tool, ink))
      chosen = chosen == &tool ? nullptr : &tool;
  }
  ImGui::PopStyleVar();
}

}  // namespace phasor::ui
