#include "app/ui/panel.h"

namespace phasor::ui {

void side_panel(Box box, Workspace& workspace, const Report& report) {
  const Pane pane("panel", box, {18, 12}, 0);
  const document::Setup& setup = workspace.setup();
  {
    const Heading heading(23);
    paragraph(setup.title.empty() ? "Untitled" : setup.title);
  }
  if (!setup.description.empty()) {
    ImGui::PushFont(nullptr, 14.5F);
    paragraph(setup.description, kMuted);
    ImGui::PopFont();
  }
  ImGui::Spacing();
  for (const document::Slider& slider : setup.sliders) {
    const IdScope id(slider.name);
    const auto text = quantity_control({.label = slider.label,
                                        .help = slider.help,
                                        .value = slider.value.value,
                                        .dimension = slider.value.dimension,
                                        .low = slider.low,
                                        .high = slider.high,
                                        .step = slider.step,
                                        .large = true});
    if (text) workspace.set(slider.path + ".value", *text);
  }
  for (const std::string& warning : setup.warnings) paragraph("⚠ " + warning, kWarning);
  if (setup.waves()) {
    wave_controls(workspace, report.waves);
  } else {
    julia_controls(workspace);
  }
}

}  // namespace phasor::ui
