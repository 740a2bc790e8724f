#include <fmt/format.h>
#include "app/figure/plots.h"

namespace phasor::figure {

// The radius is the power. Directions are those of the picture, and are numbered as the card numbers them.
void draw_polar(Sheet& sheet, Bounds room, const ShownPlot& shown, bool with_scale, PlotFrame& frame) {
  const double unit = sheet.unit;
  const Plot& plot = *shown.plot;
  const std::vector<double>& angles = plot.curve.x.values;
  frame.fan = {room.low + Vec2{8, 4} * unit, room.high - Vec2{8, 4} * unit};
  sheet.box(frame.fan, kBackdrop, 0);
  const auto toward = [](double degrees) { return direction(-degrees * kDegree); };
  // The fan is fitted by its own extent, so that half a circle can be larger than a whole one.
  Bounds extent = Bounds().with({});
  for (const double angle : angles) extent = extent.with(toward(angle));
  const double radius = std::max(1.0, std::min((frame.fan.size().x - 76 * unit) / extent.size().x,
                                               (frame.fan.size().y - 38 * unit) / extent.size().y));
  frame.pole = frame.fan.centre() - extent.centre() * radius;
  const auto at = [&](double degrees, double share) { return frame.pole + toward(degrees) * (radius * share); };
  for (const double ring : {0.5, 1.0}) {
    constexpr int kSegments = 64;
    Points arc;
    for (int i = 0; i <= kSegments; ++i)
      arc.push_back(at(std::lerp(angles.front(), angles.back(), 1.0 * i / kSegments), ring));
    sheet.line(arc, kControlHovered, 1);
  }
  for (int spoke = -5; spoke <= 6; ++spoke) {
    const double degrees = angles.front() + std::fmod(shown.own_x(30 * spoke) - angles.front() + 720 + 1e-9, 360);
    if (degrees > angles.back() + 1e-6) continue;
    sheet.line({frame.pole, at(degrees, 1)}, kControl, 1);
    const Vec2 out = toward(degrees);
    if (radius > 44 * unit || spoke % 3 == 0)
      sheet.text(at(degrees, 1) + out * (4 * unit), (Vec2{1, 1} - out) / 2, fmt::format("{}°", 30 * spoke), kMuted,
                 kPlotFont);
  }
  const auto lobes = [&](const Plot& own, const std::vector<double>& power, Ink ink, double width) {
    Points line;
    for (std::size_t i = 0; i < power.size() && shown.top > 0; ++i) {
      if (std::isfinite(power[i]))
        line.push_back(at(own.curve.x.values[i], std::clamp(power[i] / shown.top, 0.0, 1.2)));
      if (!std::isfinite(power[i]) || i + 1 == power.size()) sheet.line(std::exchange(line, {}), ink, width);
    }
  };
  if (shown.view.held) lobes(*shown.view.held, shown.values_of(*shown.view.held), kHeldColour, 1.2);
  lobes(plot, plot.curve.y[0].values, kMonitorColour, 1.6);
  if (shown.second) lobes(*shown.second, shown.values_of(*shown.second), kSecondColour, 1.6);
  if (shown.theory) lobes(plot, plot.theory, kTheoryColour, 1.2);
  for (const double mark : plot.marks) {
    if (shown.theory) sheet.line({frame.pole, at(mark, 1)}, kTheoryColour, 1.2);
  }
  if (!with_scale) return;
  const Vec2 corner{frame.fan.low.x + 6 * unit, frame.fan.high.y - 4 * unit};
  const AxisUnit up(plot.curve.y.front(), shown.top);
  sheet.text(corner, {0, 2}, fmt::format("rim: {:.3g}", shown.top / up.size), kMuted, kPlotFont);
  sheet.text(corner, {0, 1}, up.symbol, kMuted, kPlotFont);
}

}  // namespace phasor::figure
