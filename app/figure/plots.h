#pragma once

#include "app/figure/plot_axes.h"
#include "app/figure/sheet.h"

namespace phasor::figure {

// Where a plot has been drawn, for the pointer.
struct PlotFrame {
  Bounds area{};  // of the curves; empty if there are none
  Bounds ends{};  // of the axes, with x as it is shown
  Bounds fan{};   // of a polar plot
  Vec2 pole{};

  [[nodiscard]] Vec2 to_sheet(Vec2 point) const {
    return {std::lerp(area.low.x, area.high.x, std::clamp((point.x - ends.low.x) / ends.size().x, -100.0, 100.0)),
            std::lerp(area.high.y, area.low.y, std::clamp((point.y - ends.low.y) / ends.size().y, -100.0, 100.0))};
  }
  [[nodiscard]] double x_at(double pixel) const {
    return std::lerp(ends.low.x, ends.high.x, (pixel - area.low.x) / area.size().x);
  }
};

inline constexpr Font kPlotFont{14};
inline constexpr Ink kHeldColour{0xb0b6c4, 0x7a8294};

// With its axes, and without its name.
PlotFrame draw_plot(Sheet& sheet, Bounds room, const ShownPlot& shown);
// Its two forms.
void draw_cartesian(Sheet& sheet, Bounds room, const ShownPlot& shown, PlotFrame& frame);
void draw_polar(Sheet& sheet, Bounds room, const ShownPlot& shown, bool with_scale, PlotFrame& frame);

// Within those axes. A scan's time runs down, as y from zero to minus its duration.
void draw_bands(Sheet& sheet, const PlotFrame& frame, const waves::Curve& curve, Ink ink, bool with_gaps);
void draw_scan(Sheet& sheet, const PlotFrame& frame, const std::vector<double>& places, Scan scan);
// A band diagram's, in place of the numbers along x.
std::vector<std::pair<double, std::string>> corner_labels(const waves::Curve& curve);

}  // namespace phasor::figure
