#include <fmt/format.h>

#include "app/waves/wave_panels.h"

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
  name_item(fmt::format("{}: {}", label, value));
  tooltip(help);
}

void figures(const waves::Check& check, const CheckReading& reading, bool show_theory, bool second) {
  const bool apart = reading.steady && show_theory && check.misses(reading.measured);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(2));
  figure(second ? "second run" : "measured", reading.steady ? check.text(reading.measured) : "settling",
         reading.steady ? (apart ? kWarning : (second ? kSecondColour : kMonitorColour)) : kMuted,
         "Taken from the simulated field");
  ImGui::SameLine(ImGui::GetWindowWidth() / 2);
  const std::string hope = std::isfinite(check.theory.value) && !check.left_behind
                               ? fmt::format("They should agree within {}", check.text(check.tolerance))
                               : "The theory does not apply here";
  figure("theory", show_theory ? check.text(check.theory.value) : "?", kTheoryColour,
         show_theory ? hope : "What do you predict?");
  const std::string remark = check.remark(reading.steady ? std::optional(reading.measured) : std::nullopt);
  if (show_theory && !remark.empty()) {
    const Regular font(14);
    paragraph(remark, apart || !std::isfinite(check.theory.value) ? kWarning : kMuted);
  }
}

void card(const document::Setup& setup, std::size_t index, const WaveReport& report) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kBackdrop);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), px(8)});
  ImGui::BeginChild("card", {}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  paragraph(setup.waves()->checks[index].name);
  const std::vector<const document::Setup*> sides = setup.sides();
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const waves::Check& check = sides[side]->waves()->checks.at(index);
    const std::vector<CheckReading>& readings = report.runs[std::min(side, report.runs.size() - 1)].measured->checks;
    const bool known = side < report.runs.size() && index < readings.size() && readings[index].name == check.name;
    figures(check, known ? readings[index] : CheckReading{}, setup.waves()->show_theory, side > 0);
  }
  ImGui::EndChild();
}

}  // namespace

void check_cards(Workspace& workspace, const WaveReport& report) {
  const document::WaveSetup& setup = *workspace.setup().waves();
  for (std::size_t i = 0; i < setup.checks.size(); ++i) {
    const IdScope id(std::to_string(i));
    card(workspace.setup(), i, report);
  }
  if (setup.checks.empty() && setup.guides.empty()) return;
  switch_control(workspace, schema().view.theory, setup.show_theory);
}

}  // namespace phasor::ui
