#pragma once

#include <vector>

#include "app/document/setup.h"
#include "app/ui/widgets.h"
#include "app/ui/workspace.h"

// What is drawn over the wave picture.
namespace phasor::ui {

// Between the scene's metres and the window's pixels.
struct Projection {
  Box picture;
  double zoom = 0;  // pixels to a metre

  // The largest picture of the domain that fits.
  Projection(Box room, Vec2 domain);

  [[nodiscard]] ImVec2 to_screen(Vec2 point) const;
  [[nodiscard]] Vec2 to_scene(ImVec2 pixel) const;
};

// How a source or a monitor appears, and where it can be grabbed.
struct Glyph {
  Selection entry{};
  std::vector<Vec2> dots{};
  std::vector<Vec2> line{};
  std::optional<std::pair<Vec2, Vec2>> arrow{};  // where it starts, and its direction
  std::string label{};
};

std::vector<Glyph> glyphs_of(const waves::Scene& scene);

void draw_path(const Projection& view, const std::vector<Vec2>& points, ImU32 ink, float width, bool closed = false);
void draw_glyph(const Projection& view, const Glyph& glyph, bool highlighted);
void draw_guide(const Projection& view, const waves::Guide& guide);
void draw_scale_bar(const Projection& view);
void draw_colour_bar(const Projection& view, const document::WaveSetup& setup);

}  // namespace phasor::ui
