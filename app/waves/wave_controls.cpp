#include <fmt/format.h>

#include "app/scene/editing/arrange.h"
#include "app/shell/inspector.h"
#include "app/shell/panel.h"
#include "app/waves/detail_controls.h"
#include "app/waves/sketcher.h"

namespace phasor::ui {
namespace {

void selection_controls(Workspace& workspace) {
  const edit::Ids& ids = workspace.selection;
  const std::optional<edit::Entry> entry =
      ids.size() == 1 ? edit::locate(workspace.page().document, ids.front()) : std::nullopt;
  ImGui::Spacing();
  ImGui::Separator();
  const float side = ImGui::GetFrameHeight();
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - side;
  ImGui::AlignTextToFramePadding();
  {
    const Heading heading(16);
    paragraph(entry ? describe(*entry) : fmt::format("{} things", ids.size()), kAccent);
  }
  ImGui::SameLine(right);
  if (icon_button(kRemoveIcon, "Delete (Delete). A right click on the picture has more", side))
    workspace.edit([ids](edit::Document& document, const edit::Setup& /*setup*/) { edit::remove(document, ids); });
  if (entry) entry_controls(workspace, *entry);
  ImGui::Spacing();
}

void view_controls(Workspace& workspace, const document::WaveSetup& setup) {
  const document::Properties& view = document::view_properties();
  const document::Property& show = *find_property(view, "show");
  const bool ez = setup.scene.domain.polarization == waves::Polarization::ez;
  const std::vector<std::string> names{ez ? "Ez" : "Hz",  ez ? "Hx" : "Ex",      ez ? "Hy" : "Ey",         "Intensity",
                                       "Intensity in dB", "Amplitude and phase", "Each frequency's colour"};
  if (const auto chosen = choice_control("Show", show.help, names[static_cast<std::size_t>(setup.view.show)], names)) {
    workspace.set("view.show", show.choices[std::ranges::find(names, *chosen) - names.begin()]);
  }
  if (setup.view.shows_field()) property_control(workspace, "view", view, "colormap");
  property_control(workspace, "view", view, "range", setup.view.range);
  for (const char* key : {"arrows", "relief", "repeat"}) property_control(workspace, "view", view, key);
}

void domain_controls(Workspace& workspace, const waves::Scene& scene) {
  const document::Properties& domain = document::domain_properties();
  property_control(workspace, "domain", domain, "polarization");
  for (const document::Property& axis : document::boundary_properties()) {
    const auto now = static_cast<std::size_t>(axis.key == "x" ? scene.domain.x_boundary : scene.domain.y_boundary);
    if (const auto chosen = choice_control(axis.key == "x" ? "Left, right" : "Top, bottom", axis.help,
                                           axis.choices[now], axis.choices)) {
      workspace.set(fmt::format("domain.boundary.{}", axis.key), *chosen);
    }
  }
  property_control(workspace, "domain", domain, "background");
  property_control(workspace, "domain", domain, "size");
  property_control(workspace, "domain", domain, "cell", scene.plain_cell());
  property_control(workspace, "domain", domain, "duration", scene.duration);
  for (const char* key : {"title", "description"})
    property_control(workspace, "", document::wave_file_properties(), key);
}

}  // namespace

void wave_controls(Workspace& workspace, const WaveReport& report, Sketcher& sketcher, DetailControls& detail) {
  const document::WaveSetup& setup = *workspace.setup().waves();
  for (const std::string& warning : report.warnings) paragraph("⚠ " + warning, kWarning);
  for (const std::string& problem : report.runs.front().measured->problems) paragraph("⚠ " + problem, kWarning);
  if (sketcher.tool()) {
    sketcher.controls(workspace);
  } else if (!workspace.selection.empty()) {
    selection_controls(workspace);
  }
  check_cards(workspace, report);
  detail.show(workspace, report);
  if (fold("View")) view_controls(workspace, setup);
  if (fold("In the scene")) scene_list(workspace);
  if (fold("Compare")) compare_controls(workspace);
  if (fold("Domain")) domain_controls(workspace, setup.scene);
}

}  // namespace phasor::ui
