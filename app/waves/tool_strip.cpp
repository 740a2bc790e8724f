#include <fmt/format.h>

#include <map>

#include "app/waves/sketcher.h"
#include "sim/core/portable.h"

namespace phasor::ui {
namespace {

constexpr float kGroups = 6;

// Labels, arrows and guides share one group.
const document::Section* group_of(const edit::KindTool& tool) {
  const bool is_note = tool.section == &document::arrow_section() || tool.section == &document::guide_section();
  return is_note ? &document::label_section() : tool.section;
}

// Of two buttons each. The pointer and the snap have the first, and the stopwatch is with the gauges.
float count_rows() {
  std::map<const document::Section*, int> counts{{&document::gauge_section(), 1}};
  for (const edit::KindTool& tool : edit::tools()) ++counts[group_of(tool)];
  int rows = 1;
  for (const auto& [section, count] : counts) rows += ceil_div(count, 2);
  return static_cast<float>(rows);
}

ImU32 ink_of(const document::Section& section) {
  if (&section == &document::source_section()) return Ink{0xf2e29a, 0x8a6500};
  if (&section == &document::monitor_section()) return Ink{0xb4ebc0, 0x0a7328};
  return &section == &document::gauge_section() ? kGaugeColour : kText;
}

}  // namespace

void tool_strip(Box box, waves::Wave wave, Sketcher& sketcher, bool& stopwatch, bool& snap) {
  const bool in_a_row = box.size().x > box.size().y;
  const Pane pane("tools", box, {0, 4},
                  ImGuiWindowFlags_NoScrollbar | (in_a_row ? ImGuiWindowFlags_HorizontalScrollbar : 0));
  const float largest = in_a_row ? box.size().y - px(8) : (box.size().x - px(8)) / 2;
  const float fitted = std::max((box.size().y - px(8) * kGroups) / count_rows(), ImGui::GetFrameHeight() - px(4));
  const float side = std::floor(in_a_row ? largest : std::min(fitted, largest));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2());
  bool second = false;
  const auto button = [&](Icon icon, const std::string& help, bool chosen, ImU32 ink) {
    if (std::exchange(second, in_a_row || !second)) {
      ImGui::SameLine();
    } else if (!in_a_row) {
      ImGui::SetCursorPosX(std::floor(box.size().x / 2) - side);
    }
    return icon_button(icon, help, side, chosen, ink);
  };
  if (button(kPointerIcon, "Select and drag (Esc)", !sketcher.tool(), kText)) sketcher.choose(nullptr);
  if (button(kSnapIcon, "Snap to the grid and to 15° (G). Holding Shift does the opposite", snap, kText)) snap = !snap;
  const document::Section* group = nullptr;
  for (const edit::KindTool& tool : edit::tools()) {
    if (!suits(tool, wave)) continue;
    if (group == &document::gauge_section() && group != tool.section &&
        button(kStopwatchIcon, "Stopwatch, in simulated time", stopwatch, kGaugeColour))
      stopwatch = !stopwatch;
    if (std::exchange(group, group_of(tool)) != group_of(tool) && !in_a_row) {
      ImGui::Dummy({0, px(3)});
      ImGui::Separator();
      ImGui::Dummy({0, px(3)});
      second = false;
    }
    const bool chosen = sketcher.tool() == &tool;
    if (button(tool.icon, fmt::format("{}: {}", tool.name, instructions(tool)), chosen, ink_of(*group)))
      sketcher.choose(chosen ? nullptr : &tool);
  }
  ImGui::PopStyleVar();
}

}  // namespace phasor::ui
