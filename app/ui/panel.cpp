#include "app/ui/panel.h"

namespace phasor::ui {

std::optional<std::string> slider_control(const document::Slider& slider, std::string label, double value, bool large) {
  return quantity_control({.label = std::move(label),
                           .help = slider.help,
                           .value = value,
                           .dimension = slider.value.dimension,
                           .low = slider.low,
                           .high = slider.high,
                           .step = slider.step,
                           .large = large});
}

void side_panel(Box box, Workspace& workspace, const Report& report, Sketcher& sketcher) {
  const Pane pane("panel", box, {18, 12}, 0);
  const document::Setup& setup = workspace.setup();
  {
    const Heading heading(23);
    paragraph(setup.title.empty() ? "Untitled" : setup.title);
  }
  // What is selected needs the room.
  if (!setup.description.empty() && (!setup.waves() || workspace.selection.empty())) {
    ImGui::PushFont(nullptr, 14.5F);
    paragraph(setup.description, kMuted);
    ImGui::PopFont();
  }
  ImGui::Spacing();
  for (const document::Slider& slider : setup.sliders) {
    const IdScope id(slider.name);
    const auto text = slider_control(slider, slider.label, slider.value.value, true);
    if (text) workspace.set(slider.path + ".value", *text);
  }
  for (const std::string& warning : setup.warnings) paragraph("⚠ " + warning, kWarning);
  if (setup.waves()) {
    wave_controls(workspace, report.waves, sketcher);
  } else {
    julia_controls(workspace);
  }
}

}  // namespace phasor::ui
