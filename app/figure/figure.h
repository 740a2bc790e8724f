#pragma once

#include "app/figure/page.h"
#include "app/figure/plot_axes.h"
#include "app/figure/projection.h"

namespace phasor::figure {

// Where each part of a figure goes, which must be known before its pictures are painted.
struct FigureLayout {
  FigureLayout(PageStyle page, const document::Setup& setup, const Viewpoint& viewpoint, std::size_t plot_count);

  PageStyle style;
  Bounds heading;
  std::vector<Projection> views;  // for each run
  std::vector<Bounds> plots;
  Bounds cards;
};

// A wave scene as it stands at one moment, for a slide.
struct Figure {
  FigureLayout layout;
  std::shared_ptr<const document::Setup> setup;
  std::vector<RunReport> runs{};  // with their pictures printed to the layout's size
  std::vector<std::string> run_names{};
  std::vector<ShownPlot> plots{};
  std::string swept{};  // the value, in a clip
  bool theory = true;
};

void draw_figure(Page& page, const Figure& figure);
// A fractal's picture fills the page, with its place written on it.
void draw_fractal_figure(Page& page, const document::Setup& setup, std::span<const picture::Pixel> pixels,
                         picture::Size size, const std::string& swept);

}  // namespace phasor::figure
