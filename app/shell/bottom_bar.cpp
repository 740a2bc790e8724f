#include <fmt/format.h>

#include "app/shell/bars.h"
#include "app/shell/desk.h"
#include "sim/core/constants.h"

namespace phasor::ui {
namespace {

void readout(const std::string& text, std::string_view help, ImU32 ink = kText) {
  ImGui::AlignTextToFramePadding();
  ImGui::PushStyleColor(ImGuiCol_Text, ink);
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopStyleColor();
  tooltip(help);
}

void settle_switch(Workspace& workspace, const WaveReport& report) {
  using State = waves::Settling::State;
  const bool on = workspace.setup().waves()->settle;
  if (switch_control("Settle", on, find_property(document::view_properties(), "settle")->help))
    workspace.set("view.settle", on ? "false" : "true");
  if (!on) return;
  ImGui::SameLine();
  if (report.settling == State::ringing) {
    readout("not settled: still ringing",
            fmt::format("Something here holds waves for a long time. About {:.1f}% of the pattern is still to change.",
                        100 * report.unsettled),
            kWarning);
  } else if (report.settling == State::never) {
    readout("no steady state",
            "A source moves, a pulse is mixed with a continuous wave, or there are too many frequencies", kWarning);
  } else {
    readout(report.settling == State::settled ? "steady" : (workspace.playing ? "settling…" : "paused"), "", kMuted);
  }
}

void transport(Workspace& workspace, const WaveReport& report) {
  const float side = ImGui::GetFrameHeight();
  if (icon_button(kRestartIcon, "Back to the start (R)", side)) workspace.restart();
  ImGui::SameLine(0, px(4));
  if (icon_button(workspace.playing ? kPauseIcon : kPlayIcon, "Play or pause (Space)", side, true))
    workspace.playing = !workspace.playing;
  ImGui::SameLine(0, px(4));
  if (icon_button(kStepIcon, "One time step (.)", side)) workspace.step(1);

  const document::Property& property = *find_property(document::view_properties(), "speed");
  double speed = workspace.setup().waves()->speed;
  ImGui::SameLine(0, px(18));
  readout("Speed", property.help, kMuted);
  ImGui::SameLine();
  if (slider_track(speed, property.slider.low, property.slider.high, px(110)))
    workspace.set("view.speed", format_quantity(speed, kNumber, 2));
  tooltip(property.help);
  ImGui::SameLine();
  const float start = ImGui::GetCursorPosX();
  readout(format_quantity(speed, kNumber, 2) + " periods/s", property.help);
  ImGui::SameLine(start + px(112));
  const DisplayUnit unit =
      display_unit(std::max(report.time, workspace.page().origin->wavelength / kLightSpeed), kTime);
  readout(fmt::format("t = {:.1f} {}", report.time / unit.size, unit.symbol), "Simulated time");
  ImGui::SameLine(start + px(222));
  settle_switch(workspace, report);
}

}  // namespace

void bottom_bar(Box box, Desk& desk, const Report& report, const Status& status) {
  Workspace& workspace = desk.workspace;
  const Pane pane("bottom", box, {12, 8});
  if (workspace.in_lab) {
    desk.lab->run_controls();
  } else if (workspace.tab == kWavesTab) {
    transport(workspace, report.waves);
  } else {
    desk.explorer.zoom_controls();
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(
      std::max(ImGui::GetCursorPosX(), box.size().x - ImGui::CalcTextSize(status.text.c_str()).x - px(16)));
  readout(status.text, status.detail, kMuted);
}

void timeline(Box box, Workspace& workspace, const WaveReport& report) {
  const Pane pane("timeline", box, {12, 0});
  ImGui::PushFont(nullptr, 13.5F);
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (box.size().y - ImGui::GetTextLineHeight()) / 2);
  constexpr const char* kHelp = "Drag back through the run, as far as the last edit; it plays on from there";
  const bool empty = report.latest <= report.earliest;
  readout(report.earliest > 0 ? "last edit" : "start", kHelp, kMuted);
  ImGui::SameLine(px(68));
  double time = empty ? 1 : report.time - report.earliest;
  const float width = ImGui::GetContentRegionAvail().x - px(66);
  if (slider_track(time, 0, empty ? 1 : report.latest - report.earliest, width) && !empty)
    workspace.time_asked = report.earliest + time;
  workspace.scrubbing = ImGui::IsItemActive();
  tooltip(kHelp);
  ImGui::SameLine();
  readout(format_quantity(report.latest, kTime, 3), "As far as the run has come", kMuted);
  ImGui::PopStyleVar();
  ImGui::PopFont();
}

bool show_notice(Box over, const edit::Notice& notice) {
  if (notice.text.empty() || notice.age.seconds() > (notice.is_problem ? 10 : 4)) return false;
  const float wrap = std::max(px(200), over.size().x - px(120));
  const ImVec2 padding{px(14), px(8)};
  const ImVec2 size = ImGui::CalcTextSize(notice.text.c_str(), nullptr, false, wrap) + padding * 2;
  const ImVec2 corner{std::round(over.centre().x - size.x / 2), over.low.y + px(20)};
  ImDrawList* list = ImGui::GetForegroundDrawList();
  list->AddRectFilled(corner, corner + size, kPanel, px(8));
  list->AddRect(corner, corner + size, notice.is_problem ? kWarning : kAccent, px(8));
  list->AddText(nullptr, 0, corner + padding, kText, notice.text.c_str(), nullptr, wrap);
  return true;
}

}  // namespace phasor::ui
