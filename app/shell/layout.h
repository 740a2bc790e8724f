#pragma once

#include <algorithm>
#include <cmath>

#include "app/shell/classroom/lesson_bar.h"

namespace phasor::ui {

// Where each pane goes. One that is absent has no height or no width.
struct Layout {
  struct Wishes {
    bool presenting = false;
    bool in_lab = false;
    bool on_waves = false;
    bool has_plots = false;
  };

  Box top;
  Box bottom;
  Box presenter;
  Box tools;
  Box panel;
  Box picture;
  Box plots;
  Box timeline;
  Box lesson;

  Layout(Wishes wishes, const LessonBar& lesson_bar) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const bool editing = wishes.on_waves && !wishes.presenting;
    const bool bare = wishes.presenting && !wishes.in_lab;
    const float bar = std::round(ImGui::GetFrameHeight() + px(16));
    const float roof = wishes.presenting ? 0 : bar;
    const float left = editing ? std::round(px(76)) : 0;
    const float right = std::max(left + 1, size.x - std::round(px(bare ? 292 : 350)));
    const float floor = std::max(roof + 1, size.y - (bare ? 0 : bar));
    const float caption = floor - lesson_bar.height(right - left - 2);
    const float line = caption - (editing ? std::round(px(24)) : 0);
    const float divide =
        line - (wishes.has_plots ? std::round(std::min(px(220), (floor - roof) * (bare ? 0.22F : 0.25F))) : 0);
    top = {{0, 0}, {size.x, roof}};
    bottom = {{0, floor}, {wishes.presenting ? right : size.x, size.y}};
    presenter = {{right, size.y - bar}, size};
    tools = {{0, roof + 1}, {left, floor - 1}};
    panel = {{right, roof + 1}, {size.x, std::max(roof + 1, size.y - bar - 1)}};
    picture = {{left, roof}, {right, std::max(roof + 1, divide)}};
    plots = {{left + 1, divide}, {right - 1, line}};
    timeline = {{left + 1, line}, {right - 1, caption - 1}};
    lesson = {{left + 1, caption}, {right - 1, floor - 1}};
  }
};

}  // namespace phasor::ui
