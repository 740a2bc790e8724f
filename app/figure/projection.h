#pragma once

#include <vector>

#include "app/scene/document/setup.h"
#include "sim/core/vec2.h"

namespace phasor::figure {

// How the user has panned and zoomed the waves.
struct Viewpoint {
  static constexpr double kNotch = 1.25;  // of the wheel

  Vec2 centre{};  // in shares of the domain, so that it holds when that changes
  double magnification = 1;

  // That with which the scene opens.
  static Viewpoint of(const document::WaveSetup& setup);
  bool operator==(const Viewpoint&) const = default;
  // `fixed`, in the same shares, stays where it is on the screen.
  void zoom(double factor, Vec2 fixed);
  void pan(Vec2 by);
};

// Between the scene's metres and a sheet's pixels.
struct Projection {
  Bounds room;
  Vec2 domain;
  double zoom = 0;  // pixels to a metre
  Vec2 origin;
  Bounds picture;  // the domain's part of the room

  // At a magnification of 1, the domain just fits.
  Projection(Bounds within, Vec2 size, const Viewpoint& viewpoint);

  [[nodiscard]] Vec2 to_screen(Vec2 point) const;
  [[nodiscard]] std::vector<Vec2> to_screen(std::vector<Vec2> points) const;
  [[nodiscard]] Vec2 to_scene(Vec2 pixel) const;
  [[nodiscard]] Vec2 in_shares(Vec2 point) const { return {point.x / domain.x, point.y / domain.y}; }
  // Of the domain, in shares from its lower left: the part that is in view, and where any part lies.
  [[nodiscard]] Bounds part() const;
  [[nodiscard]] Bounds place_of(Bounds shares) const;
  [[nodiscard]] phasor::picture::Size pixels() const {
    return {static_cast<int>(picture.size().x), static_cast<int>(picture.size().y)};
  }
  // The largest of 1, 2, 5, 10, ... metres that spans no more than so many pixels.
  [[nodiscard]] double round_length(double pixels) const;
};

// One for each run, side by side or one above the other, whichever shows them larger.
std::vector<Projection> split_view(Bounds room, Vec2 domain, const Viewpoint& viewpoint, std::size_t runs, double gap);

}  // namespace phasor::figure
