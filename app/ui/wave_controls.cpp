#include <fmt/format.h>

#include "app/document/edits.h"
#include "app/ui/inspector.h"
#include "app/ui/panel.h"
#include "app/ui/tools.h"

namespace phasor::ui {
namespace {

using document::Node;

std::string describe(const Workspace& workspace, Selection entry) {
  const Node& node = *find_value(workspace.page().document, entry.path());
  const std::string kind = label_for(variant_of(*entry.section, node)->name);
  if (entry.section == &document::monitor_section()) return fmt::format("{} “{}”", kind, node.text_of("name"));
  if (entry.section == &document::source_section()) return fmt::format("{} source {}", kind, entry.index + 1);
  const std::string material = node.text_of("material");
  return fmt::format("{}, {}", kind, material.empty() ? "custom material" : material);
}

void selection_controls(Workspace& workspace) {
  const Selection entry = workspace.selection;
  ImGui::Spacing();
  ImGui::Separator();
  const float side = ImGui::GetFrameHeight();
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - side;
  ImGui::AlignTextToFramePadding();
  {
    const Heading heading(16);
    paragraph(describe(workspace, entry), kAccent);
  }
  ImGui::SameLine(right);
  if (icon_button(Icon::remove, "Remove it (Delete)", side)) workspace.remove(entry);
  entry_controls(workspace, entry);
}

void contents(Workspace& workspace) {
  for (const document::Section* section :
       {&document::source_section(), &document::object_section(), &document::monitor_section()}) {
    const Node* entries = workspace.page().document.root.find(section->key);
    for (std::size_t index = 0; entries && index < entries->children.size(); ++index) {
      const Selection entry{section, index};
      const IdScope id(entry.path());
      if (list_item(describe(workspace, entry), workspace.selection == entry)) workspace.selection = entry;
    }
  }
  if (ImGui::Button("Add…")) ImGui::OpenPopup("add");
  tooltip("Adds something in the middle of the picture");
  if (!ImGui::BeginPopup("add")) return;
  for (const document::Section* section :
       {&document::source_section(), &document::object_section(), &document::monitor_section()}) {
    ImGui::BeginGroup();
    ImGui::TextDisabled("%ss", label_for(section->key).c_str());
    for (const Tool& tool : tools()) {
      if (&tool.section() == section && ImGui::Selectable(tool.name, false, 0, {px(130), 0}))
        use_tool(workspace, tool, {});
    }
    ImGui::EndGroup();
    ImGui::SameLine();
  }
  ImGui::EndPopup();
}

void view_controls(Workspace& workspace, const document::WaveSetup& setup) {
  const document::Properties& view = document::view_properties();
  const document::Property& show = *find_property(view, "show");
  const bool ez = setup.scene.domain.polarization == waves::Polarization::ez;
  const std::vector<std::string> names{ez ? "Ez" : "Hz", ez ? "Hx" : "Ex",  ez ? "Hy" : "Ey",
                                       "Intensity",      "Intensity in dB", "Amplitude and phase"};
  if (const auto chosen = choice_control("Show", show.help, names[static_cast<std::size_t>(setup.view.show)], names)) {
    workspace.set("view.show", show.choices[std::ranges::find(names, *chosen) - names.begin()]);
  }
  if (setup.view.show < picture::WaveView::Show::intensity) property_control(workspace, "view", view, "colormap");
  property_control(workspace, "view", view, "range", setup.view.range);
  for (const char* key : {"arrows", "relief"}) property_control(workspace, "view", view, key);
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
  // Its slider's ends would follow its own value, so the size is typed.
  document::Property size = *find_property(domain, "size");
  size.slider = {};
  property_control(workspace, "domain", size);
  property_control(workspace, "domain", domain, "cell", scene.domain.cell);
}

}  // namespace

void wave_controls(Workspace& workspace, const WaveReport& report) {
  const document::WaveSetup& setup = *workspace.setup().waves();
  for (const std::string& warning : report.warnings) paragraph("⚠ " + warning, kWarning);
  if (workspace.selection) {
    selection_controls(workspace);
    ImGui::Spacing();
  }
  check_cards(workspace, report);
  if (fold("View")) view_controls(workspace, setup);
  if (fold("In the scene")) contents(workspace);
  if (fold("Domain")) domain_controls(workspace, setup.scene);
}

}  // namespace phasor::ui
