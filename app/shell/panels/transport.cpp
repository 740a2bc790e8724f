#include <fmt/format.h>

#include "app/shell/panels/run_panels.h"

namespace phasor::ui {
namespace {

void settle_switch(Workspace& workspace, bool playing, const WaveReport& report) {
  using State = waves::Settling::State;
  const bool on = workspace.setup().any_waves()->settle;
  switch_control(workspace, schema().view.settle, on);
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
    readout(report.settling == State::settled ? "steady" : (playing ? "settling…" : "paused"), "", kMuted);
  }
}

}  // namespace

void play_buttons(Playback& playback, bool prominent) {
  if (row_button(kRestartIcon, "Back to the start (R)", false, prominent ? kText : kMuted)) playback.restart();
  if (row_button(playback.playing ? kPauseIcon : kPlayIcon, "Play or pause (Space)", prominent)) playback.toggle();
}

void transport(Workspace& workspace, Playback& playback, const WaveReport& report) {
  play_buttons(playback, true);
  if (icon_button(kStepIcon, "One time step (.)", ImGui::GetFrameHeight())) playback.step(1);
  const Property& property = schema().view.speed;
  double speed = workspace.setup().any_waves()->speed;
  const bool narrow = ImGui::GetWindowWidth() < px(kFullBarWidth);
  ImGui::SameLine(0, px(narrow ? 4 : 18));
  readout(property.label, property.help, kMuted);
  ImGui::SameLine();
  if (slider_track(speed, property.slider.low, property.slider.high, px(narrow ? 80 : 110)))
    workspace.set(property, format_quantity(speed, kNumber, 2));
  tooltip(property.help);
  ImGui::SameLine();
  if (narrow) return settle_switch(workspace, playback.playing, report);
  const float start = ImGui::GetCursorPosX();
  readout(format_quantity(speed, kNumber, 2) + " periods/s", property.help);
  ImGui::SameLine(start + px(112));
  const DisplayUnit unit = display_unit(std::max(report.time, workspace.now().origin->period), kTime);
  readout(fmt::format("t = {:.1f} {}", report.time / unit.size, unit.symbol), "Simulated time");
  ImGui::SameLine(start + px(222));
  settle_switch(workspace, playback.playing, report);
}

void timeline(Box box, Playback& playback, const WaveReport& report) {
  const Pane pane("timeline", box, {12, 0});
  const Regular font(13.5F);
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (box.size().y - ImGui::GetTextLineHeight()) / 2);
  constexpr const char* kHelp = "Drag back through the run, as far as the last edit; it plays on from there";
  const bool empty = report.latest <= report.earliest;
  readout(report.earliest > 0 ? "last edit" : "start", kHelp, kMuted);
  ImGui::SameLine(px(68));
  double time = empty ? 1 : report.time - report.earliest;
  const float width = ImGui::GetContentRegionAvail().x - px(66);
  if (slider_track(time, 0, empty ? 1 : report.latest - report.earliest, width) && !empty)
    playback.time = report.earliest + time;
  playback.scrubbing = ImGui::IsItemActive();
  tooltip(kHelp);
  ImGui::SameLine();
  readout(format_quantity(report.latest, kTime, 3), "As far as the run has come", kMuted);
  ImGui::PopStyleVar();
}

}  // namespace phasor::ui
