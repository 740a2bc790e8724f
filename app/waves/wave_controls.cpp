#include <fmt/format.h>

#include "app/scene/editing/arrange.h"
#include "app/waves/wave_mode.h"

namespace phasor::ui {
namespace {

void selection_controls(Workspace& workspace) {
  const edit::Ids& ids = workspace.selection;
  const std::optional<edit::Entry> entry =
      ids.size() == 1 ? edit::locate(workspace.now().document, ids.front()) : std::nullopt;
  ImGui::Spacing();
  ImGui::Separator();
  const float side = ImGui::GetFrameHeight();
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - side;
  ImGui::AlignTextToFramePadding();
  headline(entry ? describe(*entry) : fmt::format("{} things", ids.size()), 16, kAccent);
  ImGui::SameLine(right);
  if (icon_button(kRemoveIcon, "Delete (Delete). A right click on the picture has more", side))
    workspace.edit([ids](edit::Document& document, const edit::Setup& /*setup*/) { edit::remove(document, ids); });
  if (entry) entry_controls(workspace, *entry);
  ImGui::Spacing();
}

void view_controls(Workspace& workspace, const document::WaveSetup& setup) {
  const document::ViewKeys& view = schema().view;
  auto show = view.show;
  const bool ez = setup.scene.domain.polarization == waves::Polarization::ez;
  for (std::size_t i = 0; const char* field : ez ? std::array{"Ez", "Hx", "Hy"} : std::array{"Hz", "Ex", "Ey"})
    show.options[i++].label = field;
  choice_control(workspace, show, setup.view.show);
  if (setup.view.shows_field()) property_control(workspace, view.colormap);
  property_control(workspace, view.range, setup.view.range);
  property_control(workspace, view.arrows);
  property_control(workspace, view.relief);
  property_control(workspace, view.repeat);
}

void domain_controls(Workspace& workspace, const waves::Scene& scene) {
  const document::DomainKeys& domain = schema().domain;
  property_control(workspace, domain.polarization);
  choice_control(workspace, schema().edges.x, scene.domain.x_boundary);
  choice_control(workspace, schema().edges.y, scene.domain.y_boundary);
  property_control(workspace, domain.background);
  property_control(workspace, domain.size);
  property_control(workspace, domain.cell, scene.plain_cell());
  property_control(workspace, domain.duration, scene.duration);
  property_control(workspace, schema().waves.title);
  property_control(workspace, schema().waves.description);
}

}  // namespace

void WaveMode::controls() {
  const WaveReport& report = viewport_.report();
  const bool asking = services_.showing.asking;
  if (services_.showing.presenting) return asking ? void() : check_cards(workspace_, report);
  for (const std::string& warning : report.warnings) paragraph("⚠ " + warning, kWarning);
  for (const std::string& problem : report.runs.front().measured->problems) paragraph("⚠ " + problem, kWarning);
  if (canvas_.sketcher.tool()) {
    canvas_.sketcher.controls(workspace_);
  } else if (!workspace_.selection.empty()) {
    selection_controls(workspace_);
  }
  if (!asking) check_cards(workspace_, report);
  detail_.show(workspace_, report, services_);
  if (fold("View")) view_controls(workspace_, setup());
  if (fold("In the scene")) scene_list(workspace_);
  if (fold("Compare")) compare_controls(workspace_);
  if (fold("Domain")) domain_controls(workspace_, setup().scene);
}

}  // namespace phasor::ui
