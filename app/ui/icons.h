#pragma once

#include <imgui.h>

namespace phasor::ui {

enum class Icon {
  pointer,
  point,
  line,
  plane,
  beam,
  screen,
  flux,
  far_field,
  rectangle,
  circle,
  polygon,
  lens,
  wall,
  slits,
  probe,
  play,
  pause,
  step,
  restart,
  remove,
};

// It fits a square of side `size`.
void draw_icon(Icon icon, ImVec2 centre, float size, ImU32 ink);

}  // namespace phasor::ui
