#include "app/lab/step_view.h"

#include <fmt/format.h>

#include <bit>

#include "app/lab/lanes.h"
#include "app/lab/memory_view.h"
#include "app/lab/values.h"
#include "sim/core/errors.h"

namespace phasor::ui {
namespace {

using lab::Recording;

constexpr Icon kStepBackIcon = "F 5.5 -7 -6.5 0 5.5 7";
constexpr Icon kStepOnIcon = "F -5.5 -7 6.5 0 -5.5 7";

// From "3" or "3,1". What is no place in the extent gives nothing.
std::optional<std::int64_t> number_typed(const std::string& text, lab::Triple extent) {
  try {
    std::vector<std::string> axes = lab::axes_of(text);
    axes.resize(3, "0");
    return extent.number_of({lab::whole_number(axes[0], 0, extent.x - 1), lab::whole_number(axes[1], 0, extent.y - 1),
                             lab::whole_number(axes[2], 0, extent.z - 1)});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void place_control(const char* label, std::int64_t& number, lab::Triple extent) {
  const auto bare = [&](std::int64_t each) {
    std::string text = extent.text_of(extent.place_of(each));
    std::erase_if(text, [](char letter) { return letter == '(' || letter == ')'; });
    return text;
  };
  const IdScope id(label);
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine();
  const std::optional<std::string> typed = text_box(bare(number), px(extent.y * extent.z > 1 ? 70 : 48));
  name_item(std::string("Step's ") + label);
  tooltip("From 0 to " + bare(extent.count() - 1));
  if (typed) number = number_typed(*typed, extent).value_or(number);
}

std::string story_of(const Recording& recording) {
  const Recording::Step& step = recording.steps[recording.present()];
  const int active = std::popcount(step.lanes);
  const int alive = std::popcount(step.alive);
  if (step.is_barrier)
    return fmt::format("Line {}: the warp waits at the barrier, while the block's other warps catch up.", step.line);
  if (active == alive)
    return fmt::format("Line {}: {}.", step.line,
                       active == 1 ? "its one lane runs it" : fmt::format("all {} lanes run it together", active));
  return fmt::format("Line {}: {} of {} lanes run it. The others took another branch, and wait.", step.line, active,
                     alive);
}

}  // namespace

int StepView::line(const lab::Workbench& bench) {
  const Recording* recording = bench.recording();
  return recording && !recording->steps.empty() ? recording->steps[recording->present()].line : 0;
}

void StepView::move(const lab::Workbench& bench, int steps) {
  if (Recording* recording = bench.recording()) {
    recording->go_to(std::max<std::ptrdiff_t>(0, static_cast<std::ptrdiff_t>(recording->present()) + steps));
    step_ = static_cast<double>(recording->present());
  }
}

void StepView::choose_warp(const lab::Workbench& bench) {
  const lab::LaunchShape& layout = bench.plan()->launch.layout;
  block_ = std::min(block_, layout.grid.count() - 1);
  std::int64_t warp = std::min(warp_, layout.warps_in_block() - 1);
  place_control("Block", block_, layout.grid);
  ImGui::SameLine(0, px(12));
  place_control("Warp", warp, {layout.warps_in_block()});
  const lab::Result* inspection = bench.inspection();
  if (const lab::Fault* fault =
          inspection && !inspection->outcome.faults.empty() ? inspection->outcome.faults.data() : nullptr;
      fault && fault->where) {
    ImGui::SameLine(0, px(12));
    if (flat_button("Follow the mistake", "Chooses the warp of the thread that made it", true)) {
      block_ = layout.grid.number_of(fault->where->block);
      warp = layout.block.number_of(fault->where->thread) / lab::kWarp;
      step_ = 0;
    }
  }
  warp_ = static_cast<int>(warp);
}

void StepView::step_controls(Recording& recording) {
  const auto last = static_cast<double>(recording.steps.size() - 1);
  if (row_button(kRestartIcon, "To the first line", false, kText)) step_ = 0;
  ImGui::SameLine(0, px(2));
  if (row_button(kStepBackIcon, "Back a line (F7)", false, kText)) step_ = std::min(step_, last) - 1;
  ImGui::SameLine(0, px(2));
  if (row_button(kStepOnIcon, "On a line (F8)", true, kText)) ++step_;
  ImGui::SameLine(0, px(8));
  step_ = std::clamp(step_, 0.0, last);
  const IdScope id("steps");
  slider_track(step_, 0, std::max(last, 1.0), ImGui::GetContentRegionAvail().x - px(96), 1);
  recording.go_to(std::llround(step_));
  ImGui::SameLine();
  readout(fmt::format("{} of {}{}", recording.present() + 1, recording.steps.size(), recording.is_cut_short ? "+" : ""),
          recording.is_cut_short ? "The warp goes on, but no more of it was recorded" : "This warp's steps", kMuted);
}

void StepView::show(lab::Workbench& bench) {
  const Regular font(14);
  choose_warp(bench);
  bench.follow(std::pair(block_, warp_));
  Recording* recording = bench.recording();
  if (!recording) return;
  if (recording->steps.empty())
    return paragraph(recording->failure.empty() ? "This kernel does nothing." : recording->failure, kMuted);
  step_controls(*recording);
  const Recording::Step& step = recording->steps[recording->present()];
  const LaneRow row;
  const auto has = [](lab::Mask lanes, int lane) { return (lanes >> lane & 1U) != 0; };
  row.draw([&](int lane) -> ImU32 {
    return has(step.lanes, lane) ? ImU32{kAccent} : (has(step.alive, lane) ? ImU32{kIdleLane} : 0);
  });
  if (const int lane = row.pointed(); lane >= 0 && has(recording->lanes, lane)) {
    const lab::Triple block = bench.plan()->launch.layout.block;
    const char* state = has(step.lanes, lane) ? "is active" : (has(step.alive, lane) ? "waits" : "has ended");
    ImGui::SetTooltip("Thread %s %s", block.text_of(block.place_of(lab::kWarp * recording->warp + lane)).c_str(),
                      state);
  }
  paragraph(story_of(*recording));
  ImGui::BeginChild("memories");
  show_memories(*recording, row.pointed());
  ImGui::EndChild();
}

}  // namespace phasor::ui
