#include <fmt/format.h>

#include "app/ui/panel.h"

namespace phasor::ui {
namespace {

void figure(const char* label, const std::string& value, ImU32 ink, std::string_view help) {
  ImGui::BeginGroup();
  ImGui::PushFont(nullptr, 13.5F);
  ImGui::TextDisabled("%s", label);
  ImGui::PopFont();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(5));
  {
    const Heading heading(21);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ink), "%s", value.c_str());
  }
  ImGui::EndGroup();
  tooltip(help);
}

void card(const waves::Check& check, const CheckReading& reading, bool show_theory) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kBackdrop);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), px(8)});
  ImGui::BeginChild("card", {}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  paragraph(check.name);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(2));
  const double difference = std::abs(reading.measured - check.theory.value);
  const bool apart = reading.steady && show_theory && difference > check.tolerance;
  const float half = ImGui::GetWindowWidth() / 2;
  figure("measured", reading.steady ? check.text(reading.measured) : "settling",
         reading.steady ? (apart ? kWarning : kMonitorColour) : kMuted, "Taken from the simulated field");
  ImGui::SameLine(half);
  figure(
      "theory", show_theory ? check.text(check.theory.value) : "?", kTheoryColour,
      show_theory ? fmt::format("They should agree within {}", check.text(check.tolerance)) : "What do you predict?");
  if (show_theory && !check.otherwise.empty() && (apart || !std::isfinite(check.theory.value))) {
    ImGui::PushFont(nullptr, 14);
    paragraph(check.otherwise, kWarning);
    ImGui::PopFont();
  }
  ImGui::EndChild();
}

}  // namespace

void check_cards(Workspace& workspace, const WaveReport& report) {
  const document::WaveSetup& setup = *workspace.setup().waves();
  const std::vector<CheckReading>& readings = report.measured->checks;
  for (std::size_t i = 0; i < setup.checks.size(); ++i) {
    const IdScope id(std::to_string(i));
    const bool known = i < readings.size() && readings[i].name == setup.checks[i].name;
    card(setup.checks[i], known ? readings[i] : CheckReading{}, setup.show_theory);
  }
  if (setup.checks.empty() && setup.guides.empty()) return;
  if (switch_control("Show theory", setup.show_theory, find_property(document::view_properties(), "theory")->help)) {
    workspace.set("view.theory", setup.show_theory ? "false" : "true");
  }
}

}  // namespace phasor::ui
