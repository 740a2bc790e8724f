#pragma once

#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

// Where each part of the window goes. One that is absent has no height or no width.
struct Layout {
  struct Parts {
    bool top = false;
    bool bottom = false;
    bool presenter = false;
    bool tools = false;
  };

  Box top;
  Box bottom;
  Box presenter;
  Box tools;
  Box panel;
  Box room;  // for the mode's picture and its own panes
  Box lesson;

  // `lesson_height` is given the width that a lesson has.
  Layout(Parts parts, const auto& lesson_height) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float bar = std::round(ImGui::GetFrameHeight() + px(16));
    const float roof = parts.top ? bar : 0;
    const float foot = size.y - (parts.presenter ? bar : 0);
    top = {{0, 0}, {size.x, roof}};
    // On a phone or an upright tablet, the panel goes under the picture.
    if (is_narrow_screen() || (size.x < px(900) && size.x < size.y)) {
      const float strip = roof + (parts.tools ? std::round(ImGui::GetFrameHeight() + px(12)) : 0);
      const float caption = lesson_height(size.x);
      const float spare = std::max(2.0F, foot - strip - caption - (parts.bottom ? bar : 0));
      const float wanted = std::clamp(px(340), 0.6F * spare, 0.78F * spare);
      tools = {{0, roof + 1}, {size.x, strip}};
      room = {{0, strip}, {size.x, strip + std::round(std::min(wanted, size.x))}};
      lesson = {{0, room.high.y}, {size.x, room.high.y + caption}};
      bottom = {{0, lesson.high.y}, {size.x, lesson.high.y + (parts.bottom ? bar : 0)}};
      panel = {{0, bottom.high.y + 1}, {size.x, foot}};
      presenter = {{0, foot}, size};
      return;
    }
    const float left = parts.tools ? std::round(px(76)) : 0;
    const float right = size.x - std::round(px(parts.bottom && size.x >= px(800) ? 350 : 292));
    const float floor = std::max(roof + 1, size.y - (parts.bottom ? bar : 0));
    const float caption = floor - lesson_height(right - left - 2);
    bottom = {{0, floor}, {parts.presenter ? right : size.x, size.y}};
    presenter = {{right, foot}, size};
    tools = {{0, roof + 1}, {left, floor - 1}};
    panel = {{right, roof + 1}, {size.x, std::max(roof + 1, std::min(floor, foot) - 1)}};
    room = {{left, roof}, {right, std::max(roof + 1, caption)}};
    lesson = {{left + 1, caption}, {right - 1, floor - 1}};
  }
};

}  // namespace phasor::ui
