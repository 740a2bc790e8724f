#pragma once

#include <vector>

#include "app/shell/widgets/widgets.h"
#include "sim/core/vec2.h"

namespace phasor::ui {

// How the user has panned and zoomed the waves.
struct Viewpoint {
  static constexpr double kNotch = 1.25;  // of the wheel

  Vec2 centre{};  // in shares of the domain, so that it holds when that changes
  double magnification = 1;

  bool operator==(const Viewpoint&) const = default;
  // `fixed`, in the same shares, stays where it is on the screen.
  void zoom(double factor, Vec2 fixed);
  void pan(Vec2 by);
};

// Between the scene's metres and the window's pixels.
struct Projection {
  Box room;
  Vec2 domain;
  double zoom = 0;  // pixels to a metre
  ImVec2 origin;
  Box picture;  // the domain's part of the room

  // At a magnification of 1, the domain just fits.
  Projection(Box within, Vec2 size, const Viewpoint& viewpoint);

  [[nodiscard]] ImVec2 to_screen(Vec2 point) const;
  [[nodiscard]] Vec2 to_scene(ImVec2 pixel) const;
  [[nodiscard]] Vec2 in_shares(Vec2 point) const { return {point.x / domain.x, point.y / domain.y}; }
  // Of the domain, in shares from its lower left: the part that is in view, and where any part lies.
  [[nodiscard]] Bounds part() const;
  [[nodiscard]] Box place_of(Bounds shares) const;
  // The largest of 1, 2, 5, 10, ... metres that spans no more than so many pixels.
  [[nodiscard]] double round_length(float pixels) const;
};

// One for each run, side by side or one above the other, whichever shows them larger.
std::vector<Projection> split_view(Box room, Vec2 domain, const Viewpoint& viewpoint, std::size_t runs);

}  // namespace phasor::ui
