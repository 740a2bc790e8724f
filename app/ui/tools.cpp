#include "app/ui/tools.h"

#include <fmt/format.h>

#include <utility>

#include "app/document/edits.h"
#include "app/io/toml.h"
#include "sim/core/constants.h"
#include "sim/waves/advice.h"

namespace phasor::ui {
namespace {

using document::monitor_section;
using document::object_section;
using document::source_section;

constexpr auto kTools = std::to_array<Tool>({
    {"Point source", Icon::point, source_section, R"({type = "point", center = [<x>, <y>], wavelength = <w>})"},
    {"Line source", Icon::line, source_section,
     R"({type = "line", from = [<x>, <y-0.25>], to = [<x>, <y+0.25>], wavelength = <w>})"},
    {"Plane wave", Icon::plane, source_section, R"({type = "plane", angle = 0, wavelength = <w>})"},
    {"Beam", Icon::beam, source_section,
     R"({type = "beam", center = [<x>, <y>], angle = 0, waist = <0.1>, wavelength = <w>})"},
    {"Dipole", {}, source_section, R"({type = "dipole", center = [<x>, <y>], angle = 90, wavelength = <w>})"},
    {"Phased array",
     {},
     source_section,
     R"({type = "array", center = [<x>, <y>], count = 8, spacing = <0.03>, phase_step = 45, wavelength = <w>})"},
    {"Guided mode", {}, source_section, R"({type = "mode", center = [<x>, <y>], width = <0.5>, wavelength = <w>})"},
    {"Moving source",
     {},
     source_section,
     R"({type = "moving", from = [<x-0.4>, <y>], to = [<x+0.4>, <y>], speed = "0.5 * c", wavelength = <w>})"},
    {"Metal wall", Icon::wall, object_section,
     R"({shape = "rectangle", center = [<x>, <y>], size = [<0.02>, <0.4>], material = "metal"})"},
    {"Slits", Icon::slits, object_section,
     R"({shape = "slits", center = [<x>, <y>], size = [<0.012>, <2>], count = 2, width = <0.04>, spacing = <0.25>, material = "metal"})"},
    {"Glass block", Icon::rectangle, object_section,
     R"({shape = "rectangle", center = [<x>, <y>], size = [<0.2>, <0.35>], material = "glass"})"},
    {"Glass circle", Icon::circle, object_section,
     R"({shape = "circle", center = [<x>, <y>], radius = <0.13>, material = "glass"})"},
    {"Glass prism", Icon::polygon, object_section,
     R"({shape = "polygon", points = [[<x-0.2>, <y-0.115>], [<x+0.2>, <y-0.115>], [<x>, <y+0.231>]], material = "glass"})"},
    {"Glass lens", Icon::lens, object_section,
     R"({shape = "lens", center = [<x>, <y>], height = <0.55>, radius = <0.5>, material = "glass"})"},
    {"Probe", Icon::probe, monitor_section, R"({type = "probe", name = "probe<n>", center = [<x>, <y>]})"},
    {"Screen", Icon::screen, monitor_section,
     R"({type = "screen", name = "screen<n>", from = [<x>, <y-0.4>], to = [<x>, <y+0.4>]})"},
    {"Flux line", Icon::flux, monitor_section,
     R"({type = "flux", name = "flux<n>", from = [<x>, <y-0.4>], to = [<x>, <y+0.4>]})"},
    {"Far field", Icon::far_field, monitor_section,
     R"({type = "far_field", name = "far<n>", center = [<x>, <y>], size = [<0.5>, <0.5>]})"},
    {"E and H on a line",
     {},
     monitor_section,
     R"({type = "line", name = "line<n>", from = [<x-0.3>, <y>], to = [<x+0.3>, <y>]})"},
    {"Resonances", {}, monitor_section, R"({type = "resonances", name = "ringing<n>", center = [<x>, <y>]})"},
    {"Total energy", {}, monitor_section, R"({type = "energy", name = "energy<n>"})"},
});

// A new source follows the first one's wavelength, and its slider if it has one.
std::string wavelength_text(const Page& page) {
  if (const document::Node* typed = find_value(page.document, "source.0.wavelength")) return typed->text;
  return format_quantity(kLightSpeed * waves::reference_period(page.setup->waves()->scene), kLength, 12);
}

int free_number(const waves::Scene& scene) {
  int number = 1;
  const auto taken = [&](const waves::Monitor& monitor) { return monitor.name.ends_with(std::to_string(number)); };
  while (std::ranges::any_of(scene.monitors, taken)) ++number;
  return number;
}

std::string filled_in(const std::string& blank, const Page& page, Vec2 place) {
  const waves::Scene& scene = page.setup->waves()->scene;
  if (blank == "n") return std::to_string(free_number(scene));
  if (blank == "w") return fmt::format("'''{}'''", wavelength_text(page));
  const double side = std::min(scene.domain.size.x, scene.domain.size.y);
  const Scope scope{.values = {{"x", {place.x / side, kNumber}}, {"y", {place.y / side, kNumber}}}};
  return fmt::format("\"{}\"", length_text(side * Expression(blank).evaluate(scope).value, scene));
}

}  // namespace

std::span<const Tool> tools() { return kTools; }

std::string length_text(double metres, const waves::Scene& scene) {
  const double step = std::pow(10.0, std::floor(std::log10(scene.domain.cell / 4)));
  return format_quantity(std::round(metres / step) * step, kLength, 9);
}

void use_tool(Workspace& workspace, const Tool& tool, Vec2 place) {
  std::string text = tool.entry;
  for (auto open = text.find('<'); open != std::string::npos; open = text.find('<', open + 1)) {
    const auto length = text.find('>', open) - open + 1;
    text.replace(open, length, filled_in(text.substr(open + 1, length - 2), workspace.page(), place));
  }
  document::Node entry = io::parse_setting(text);
  entry.mark(0);
  workspace.add(tool.section(), std::move(entry));
}

void tool_strip(Box box, const Tool*& chosen) {
  const Pane pane("tools", box, {6, 6}, ImGuiWindowFlags_NoScrollbar);
  const float side =
      std::min(box.size().x - px(12),
               (box.size().y - px(36)) / static_cast<float>(1 + std::ranges::count_if(kTools, [](const Tool& tool) {
                                                              return tool.icon.has_value();
                                                            })));
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
  ImGui::SetCursorPosX((box.size().x - side) / 2);
  if (icon_button(Icon::pointer, "Select and drag (Esc)", side, !chosen)) chosen = nullptr;
  const document::Section* group = nullptr;
  for (const Tool& tool : kTools) {
    if (!tool.icon) continue;
    if (std::exchange(group, &tool.section()) != &tool.section()) {
      ImGui::Dummy({0, px(4)});
      ImGui::Separator();
      ImGui::Dummy({0, px(4)});
    }
    ImGui::SetCursorPosX((box.size().x - side) / 2);
    if (icon_button(*tool.icon, fmt::format("{}: click here, then on the picture", tool.name), side, chosen == &tool))
      chosen = &tool;
  }
  ImGui::PopStyleVar();
}

}  // namespace phasor::ui
