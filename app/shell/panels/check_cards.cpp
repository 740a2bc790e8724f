#include <fmt/format.h>

#include "app/shell/panels/run_panels.h"

namespace phasor::ui {
namespace {

void card_value(const char* label, const std::string& value, ImU32 ink, std::string_view help) {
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
  card_value(second ? "second run" : "measured", reading.steady ? reading.text(check, reading.measured) : "settling",
             reading.steady ? (apart ? kWarning : (second ? kSecondColour : kMonitorColour)) : kMuted,
             "Taken from the simulated field");
  if (!check.has_theory) return;
  if (reading.steady && show_theory && !apart && std::isfinite(check.theory.value) && !check.left_behind)
    name_item("green card");
  ImGui::SameLine(ImGui::GetWindowWidth() / 2);
  const std::string hope = std::isfinite(check.theory.value) && !check.left_behind
                               ? fmt::format("They should agree within {}", check.text(check.tolerance))
                               : "The theory does not apply here";
  card_value("theory", show_theory ? reading.text(check, check.theory.value) : "?", kTheoryColour,
             show_theory ? hope : "What do you predict?");
  const std::string remark = check.remark(reading.steady ? std::optional(reading.measured) : std::nullopt);
  if (show_theory && !remark.empty()) {
    const Regular font(14);
    paragraph(remark, apart || !std::isfinite(check.theory.value) ? kWarning : kMuted);
  }
}

void card_buttons(Workspace& workspace, const waves::Check& check) {
  const document::Setup& setup = workspace.setup();
  const bool can_plot = !setup.sliders.empty();
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::SetCursorPos({ImGui::GetWindowWidth() - px(can_plot ? 50 : 28), px(3)});
  if (can_plot) {
    if (small_button(kCurveIcon, "Plot this against a slider")) {
      workspace.set(schema().view.plot_reading, document::words(check.name));
      if (setup.any_waves()->plot_against.empty())
        workspace.set(schema().view.plot_against, document::words(setup.sliders.front().name));
    }
    ImGui::SameLine(0, 0);
  }
  if (small_button(kPenIcon, "Change this card", workspace.is_selected(check.id))) workspace.select(check.id);
  ImGui::SetCursorPos(start);
}

void card(Workspace& workspace, std::size_t index, const WaveReport& report, bool editing) {
  const document::Setup& setup = workspace.setup();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kBackdrop);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), px(8)});
  ImGui::BeginChild("card", {}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  const waves::Check& own = setup.any_waves()->checks[index];
  if (editing) card_buttons(workspace, own);
  paragraph(wrapped(own.name, ImGui::GetContentRegionAvail().x - px(editing ? 40 : 0)));
  const std::vector<const document::Setup*> sides = setup.sides();
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const waves::Check& check = sides[side]->any_waves()->checks.at(index);
    const std::vector<CheckReading>& readings = report.runs[std::min(side, report.runs.size() - 1)].measured->checks;
    const bool known = side < report.runs.size() && index < readings.size() && readings[index].name == check.name;
    figures(check, known ? readings[index] : CheckReading{}, setup.any_waves()->show_theory, side > 0);
  }
  ImGui::EndChild();
}

}  // namespace

void check_cards(Workspace& workspace, const WaveReport& report, bool editing) {
  const document::WaveSetup& setup = *workspace.setup().any_waves();
  for (std::size_t i = 0; i < setup.checks.size(); ++i) {
    const IdScope id(std::to_string(i));
    card(workspace, i, report, editing);
  }
  if (setup.checks.empty() && setup.guides.empty()) return;
  switch_control(workspace, schema().view.theory, setup.show_theory);
}

}  // namespace phasor::ui
