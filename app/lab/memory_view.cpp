#include "app/lab/memory_view.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "app/lab/lanes.h"

namespace phasor::ui {
namespace {

using lab::Recording;
using Touch = Recording::Touch;

constexpr std::size_t kMostMemoryRows = 8;
constexpr std::size_t kStepsSearched = 200;

// By their elements. A write outranks a read, and this warp's touch another's.
std::map<std::size_t, Touch> touched_in(const Recording& recording, std::size_t step, int memory) {
  std::map<std::size_t, Touch> found;
  for (const Touch& touch : recording.touches_of(step)) {
    if (touch.memory != memory) continue;
    Touch& kept =
        found.try_emplace(touch.offset / recording.memories[memory].array.element.size(), touch).first->second;
    if (touch.lane != Touch::kOtherWarp && (touch.writes || kept.lane == Touch::kOtherWarp)) kept = touch;
  }
  return found;
}

// Those that the warp touched last, or else will first.
std::set<std::size_t> rows_to_show(const Recording& recording, int memory, std::size_t across) {
  std::set<std::size_t> rows;
  const auto add_from = [&](std::size_t step) {
    for (const Touch& touch : recording.touches_of(step)) {
      if (touch.memory == memory && touch.lane != Touch::kOtherWarp && rows.size() < kMostMemoryRows)
        rows.insert(touch.offset / recording.memories[memory].array.element.size() / across);
    }
  };
  const std::size_t present = recording.present();
  for (std::size_t back = 0; rows.empty() && back <= std::min(present, kStepsSearched); ++back)
    add_from(present - back);
  for (std::size_t step = present; rows.empty() && step < recording.steps.size(); ++step) add_from(step);
  return rows;
}

std::string brief_text(const Recording::Memory& memory, std::size_t index) {
  if (!memory.writes.empty() && memory.writes[index] == 0) return "?";
  std::string text;
  for (int lane = 0; lane < std::min(memory.array.element.lanes, 4); ++lane) {
    const auto value = static_cast<double>(memory.array.at(index, lane));
    text +=
        (lane > 0 ? " " : "") + (value == std::floor(value) && std::abs(value) < 1e7 ? fmt::format("{:.0f}", value)
                                                                                     : fmt::format("{:.3g}", value));
  }
  return text;
}

std::string story_of_cell(const Recording::Memory& memory, std::size_t index, const Touch* touch) {
  const bool is_unset = !memory.writes.empty() && memory.writes[index] == 0;
  std::string text =
      fmt::format("{}[{}] {}", memory.name, index, is_unset ? "has not been written" : "= " + memory.array.text(index));
  if (!touch) return text;
  if (touch->lane == Touch::kOtherWarp) return text + "\nAnother warp has just written it.";
  return fmt::format("{}\nLane {} {} it.", text, touch->lane, touch->writes ? "wrote" : "read");
}

void draw_cell(Box box, const std::string& text, ImU32 ink) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(box.low, box.high, ink == 0 ? kControl : ink & IM_COL32(255, 255, 255, 90), px(2));
  if (ink != 0) list->AddRect(box.low, box.high, ink, px(2));
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  list->PushClipRect(box.low, box.high, true);
  list->AddText({std::max(box.low.x, box.centre().x - size.x / 2), box.centre().y - size.y / 2},
                text == "?" ? kMuted : kText, text.c_str());
  list->PopClipRect();
}

void show_memory(const Recording& recording, int number, int pointed_lane) {
  const Recording::Memory& memory = recording.memories[number];
  const std::size_t across =
      (memory.array.element.lanes > 1 ? 4 : 8) / (ImGui::GetContentRegionAvail().x < px(380) ? 2 : 1);
  const std::map<std::size_t, Touch> touched = touched_in(recording, recording.present(), number);
  const bool is_shared = memory.space == lab::ptx::Space::shared;
  paragraph(fmt::format("{}, in {} memory", memory.name,
                        is_shared ? "shared" : (memory.space == lab::ptx::Space::global ? "global" : "constant")),
            kMuted);
  const std::set<std::size_t> rows = rows_to_show(recording, number, across);
  const Monospace font(12);
  const float margin = px(56);
  const ImVec2 pitch{std::floor((ImGui::GetContentRegionAvail().x - margin) / static_cast<float>(across)), px(18)};
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  float y = corner.y;
  for (const std::size_t row : rows) {
    y += row == *rows.begin() || rows.contains(row - 1) ? 0 : px(4);
    const std::string label = std::to_string(row * across);
    ImGui::GetWindowDrawList()->AddText({corner.x + margin - px(6) - ImGui::CalcTextSize(label.c_str()).x, y + px(2)},
                                        kMuted, label.c_str());
    for (std::size_t index = row * across; index < std::min((row + 1) * across, memory.array.count()); ++index) {
      const Touch* touch = touched.contains(index) ? &touched.at(index) : nullptr;
      ImU32 ink = 0;
      if (touch && (pointed_lane < 0 || touch->lane == pointed_lane))
        ink = touch->lane == Touch::kOtherWarp ? kSecondColour : (touch->writes ? kAccent : kBlue);
      const ImVec2 low{corner.x + margin + static_cast<float>(index % across) * pitch.x, y};
      const Box box{low, low + pitch - ImVec2(px(2), px(2))};
      draw_cell(box, brief_text(memory, index), ink);
      name_box(fmt::format("{}[{}] = {}", memory.name, index, brief_text(memory, index)), box);
      if (ImGui::IsWindowHovered() && box.contains(ImGui::GetMousePos()))
        ImGui::SetTooltip("%s", story_of_cell(memory, index, touch).c_str());
    }
    y += pitch.y;
  }
  ImGui::Dummy({1, y - corner.y});
}

}  // namespace

void show_memories(const Recording& recording, int pointed_lane) {
  key_to(std::to_array<std::pair<ImU32, const char*>>(
      {{kBlue, "read"}, {kAccent, "written"}, {kSecondColour, "by another warp"}}));
  // Shared memory comes first, since most of the work is there.
  for (const bool wants_shared : {true, false}) {
    for (int number = 0; const Recording::Memory& memory : recording.memories) {
      if (memory.is_used && (memory.space == lab::ptx::Space::shared) == wants_shared)
        show_memory(recording, number, pointed_lane);
      ++number;
    }
  }
}

}  // namespace phasor::ui
