#include "app/lab/lanes.h"

namespace phasor::ui {
namespace {

constexpr float kNumbersHeight = 13;
constexpr float kLaneHeight = 16;

Box add_item(ImVec2 size) {
  ImGui::Dummy(size);
  return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

}  // namespace

LaneRow::LaneRow(float below)
    : box(add_item({ImGui::GetContentRegionAvail().x, px(kNumbersHeight + kLaneHeight) + below})),
      is_hovered_(ImGui::IsItemHovered()) {
  name_item("Lanes");
}

Box LaneRow::box_of(int lane) const {
  const float pitch = box.size().x / lab::kWarp;
  const ImVec2 low = box.low + ImVec2(std::round(static_cast<float>(lane) * pitch), px(kNumbersHeight));
  return {low, low + ImVec2(std::floor(pitch) - px(2), px(kLaneHeight))};
}

void LaneRow::draw(const std::function<ImU32(int lane)>& ink_of) const {
  const Regular font(11);
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (int lane = 0; lane < lab::kWarp; ++lane) {
    const auto [low, high] = box_of(lane);
    const ImU32 ink = ink_of(lane);
    ink == 0 ? list->AddRect(low, high, kIdleLane, px(2)) : list->AddRectFilled(low, high, ink, px(2));
    if (lane % 8 == 0) list->AddText({low.x, box.low.y}, kMuted, (lane == 0 ? "lane 0" : std::to_string(lane)).c_str());
  }
}

ImVec2 LaneRow::foot_of(int lane) const { return {box_of(lane).centre().x, box_of(lane).high.y}; }

int LaneRow::pointed() const {
  const float across = (ImGui::GetMousePos().x - box.low.x) / box.size().x;
  return is_hovered_ && ImGui::GetMousePos().y < foot_of(0).y + px(8)
             ? std::clamp(static_cast<int>(across * lab::kWarp), 0, lab::kWarp - 1)
             : -1;
}

void key_to(std::span<const std::pair<ImU32, const char*>> entries) {
  for (int index = 0; const auto& [ink, text] : entries) {
    if (index++ > 0) ImGui::SameLine(0, px(14));
    const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(0, px(2));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(px(10), px(10)), ink, px(2));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(15));
    ImGui::TextDisabled("%s", text);
  }
}

}  // namespace phasor::ui
