#include "app/shell/panel.h"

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

void parameter_sliders(Workspace& workspace, bool letters) {
  const document::FractalSetup* fractal = workspace.setup().fractal();
  const std::span<const fractal::Letter> used =
      fractal && fractal->scene.formula ? fractal->scene.formula->letters() : std::span<const fractal::Letter>();
  for (const document::Slider& slider : workspace.setup().sliders) {
    if ((std::ranges::count(used, slider.name, &fractal::Letter::name) > 0) != letters) continue;
    const IdScope id(slider.name);
    const auto text = slider_control(workspace.steadied(slider), slider.label, slider.value.value, !letters);
    if (text) workspace.set(slider.path + ".value", *text);
  }
}

void side_panel(Box box, Workspace& workspace, bool brief, const std::function<void()>& controls) {
  const Pane pane("panel", box, {18, 12}, 0);
  const document::Setup& setup = workspace.setup();
  {
    const Heading heading(23);
    paragraph(setup.title.empty() ? "Untitled" : setup.title);
  }
  // What is selected needs the room.
  if (!brief && !setup.description.empty() && (!setup.waves() || workspace.selection.empty())) {
    ImGui::PushFont(nullptr, 14.5F);
    paragraph(setup.description, kMuted);
    ImGui::PopFont();
  }
  ImGui::Spacing();
  parameter_sliders(workspace, false);
  for (const std::string& warning : setup.warnings) paragraph("⚠ " + warning, kWarning);
  controls();
}

}  // namespace phasor::ui
