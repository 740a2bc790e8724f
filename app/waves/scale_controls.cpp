#include "app/scene/editing/rescale.h"
#include "app/scene/files/scenes.h"
#include "app/waves/wave_panels.h"
#include "sim/waves/model/tones.h"

namespace phasor::ui {

void start_controls(Workspace& workspace) {
  constexpr std::array kStarts{
      std::pair("Light", "600 nm, in a few micrometres"), std::pair("Microwaves", "10 GHz, on a bench"),
      std::pair("Radio", "100 MHz, over a field"),        std::pair("Sound", "440 Hz, in a hall"),
      std::pair("Ripples", "10 Hz, in a tank of water"),  std::pair("String", "50 Hz, on two metres")};
  ImGui::Spacing();
  headline("Start with", 16);
  if (const auto chosen = button_row(kStarts)) workspace.open(io::empty_scene(lowercase(kStarts.at(*chosen).first)));
  ImGui::Spacing();
}

void rescale_control(Workspace& workspace) {
  const IdScope id("rescale");
  row_label(
      "Rescale to",
      "Makes the whole scene larger or smaller, waves and all. Type its new width, or a new frequency, or a factor");
  const std::optional<std::string> typed =
      text_box(format_quantity(workspace.setup().waves()->scene.domain.size.x, kLength));
  tooltip("A width such as 32 cm, a frequency such as 2.45 GHz, or a factor such as 1000");
  if (!typed) return;
  workspace.edit([text = *typed](edit::Document& scene, const edit::Setup& setup) {
    edit::rescale(scene, edit::factor_for(scene, Expression(text).evaluate(setup.scope)));
  });
}

}  // namespace phasor::ui
