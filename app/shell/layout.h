#pragma once

#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

// Where each part of the window goes. One that is absent has no height or no width.
struct Layout {
  Box top;
  Box bottom;
  Box presenter;
  Box tools;
  Box panel;
  Box room;  // for the mode's picture and its own panes
  Box lesson;

  // `lesson_height` is given the width that a lesson has.
  Layout(bool presenting, bool has_bottom_bar, bool has_tools, const auto& lesson_height) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float bar = std::round(ImGui::GetFrameHeight() + px(16));
    const float roof = presenting ? 0 : bar;
    const float left = has_tools ? std::round(px(76)) : 0;
    const float right = std::max(left + 1, size.x - std::round(px(has_bottom_bar ? 350 : 292)));
    const float floor = std::max(roof + 1, size.y - (has_bottom_bar ? bar : 0));
    const float caption = floor - lesson_height(right - left - 2);
    top = {{0, 0}, {size.x, roof}};
    bottom = {{0, floor}, {presenting ? right : size.x, size.y}};
    presenter = {{right, size.y - bar}, size};
    tools = {{0, roof + 1}, {left, floor - 1}};
    panel = {{right, roof + 1}, {size.x, std::max(roof + 1, size.y - bar - 1)}};
    room = {{left, roof}, {right, std::max(roof + 1, caption)}};
    lesson = {{left + 1, caption}, {right - 1, floor - 1}};
  }
};

}  // namespace phasor::ui
