#pragma once

#include <functional>

#include "app/shell/widgets/widgets.h"
#include "sim/lab/geometry.h"

namespace phasor::ui {

inline constexpr Ink kIdleLane{0x3a4256, 0xc4cad6};

// A warp's 32 lanes in a row across the current window, of which it is an item.
class LaneRow {
 public:
  // `below` is room for more of the drawing.
  explicit LaneRow(float below = 0);

  // A lane whose ink is 0 is only outlined.
  void draw(const std::function<ImU32(int lane)>& ink_of) const;
  [[nodiscard]] ImVec2 foot_of(int lane) const;
  // -1 if the pointer is over none.
  [[nodiscard]] int pointed() const;

  Box box;  // with that room

 private:
  [[nodiscard]] Box box_of(int lane) const;

  bool is_hovered_;
};

// Coloured squares with their meanings, on one line.
void key_to(std::span<const std::pair<ImU32, const char*>> entries);

}  // namespace phasor::ui
