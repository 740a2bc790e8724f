#pragma once

#include <vector>

#include "app/scene/editing/glyphs.h"
#include "app/waves/projection.h"

// What is drawn over the wave picture.
namespace phasor::ui {

void draw_path(const Projection& view, const std::vector<Vec2>& points, ImU32 ink, float width, bool closed = false);
// With a dark edge, so that it shows on any wave.
void draw_line(const Projection& view, const std::vector<Vec2>& points, ImU32 ink, float width = 2);
void draw_outlines(const Projection& view, const waves::Scene& scene, const edit::Ids& selected, int hovered);
void draw_glyph(const Projection& view, const edit::Glyph& glyph, bool highlighted);
void draw_gauge(const Projection& view, const document::Gauge& gauge, const waves::Scene& scene, bool highlighted);
void draw_guide(const Projection& view, const waves::Guide& guide);
void draw_grid(const Projection& view, double step);
void draw_scale_bar(const Projection& view);
void draw_colour_bar(const Projection& view, const document::WaveSetup& setup);
// The place, the out-of-plane field and the material there.
std::string readout_text(const Projection& view, const waves::Scene& scene, Vec2 point, std::optional<double> field);

}  // namespace phasor::ui
