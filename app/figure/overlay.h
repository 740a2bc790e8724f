#pragma once

#include "app/figure/measured.h"
#include "app/figure/projection.h"
#include "app/figure/sheet.h"
#include "app/scene/editing/entry.h"

namespace phasor::figure {

// What is drawn over the wave picture, in the window and in a figure.

struct OverlayOptions {
  bool theory = true;
  edit::Ids selected{};
  int hovered = 0;
  std::string heading{};  // which of two runs this is
  bool is_second = false;
  double grid_step = 0;
};
void draw_overlay(Sheet& sheet, const Projection& view, const document::WaveSetup& setup, const RunReport& report,
                  const OverlayOptions& options);

// Its parts. The first is the arrows, the air's dots or the string, which a bare picture has too.
void draw_matter(Sheet& sheet, const Projection& view, const RunReport& report);
void draw_objects(Sheet& sheet, const Projection& view, const waves::Scene& scene, const OverlayOptions& options);
void draw_edges(Sheet& sheet, const Projection& view, const waves::Domain& domain);
void draw_gauge(Sheet& sheet, const Projection& view, const document::Gauge& gauge, const waves::Scene& scene,
                bool highlighted);
// These come last, but captions must keep off them. So they are first placed, and the result draws them.
std::function<void()> place_scale_bar(Sheet& sheet, const Projection& view);
std::function<void()> place_colour_bar(Sheet& sheet, const Projection& view, const document::WaveSetup& setup);

// How a screen's light would look on a white wall, in at most so many bands along it.
std::vector<Ink> wall_colours(const waves::Curve& screen, std::size_t most);

}  // namespace phasor::figure
