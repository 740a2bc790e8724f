#include "app/figure/overlay.h"
#include "app/scene/editing/glyphs.h"
#include "sim/waves/model/tones.h"

namespace phasor::figure {
namespace {

using document::Gauge;

void draw_ruler(Sheet& sheet, const Projection& view, const Gauge& ruler, const std::string& text, double width) {
  const auto line = [&](const Points& points, double own) {
    sheet.edged_line(view.to_screen(points), kGaugeColour, own);
  };
  const Vec2 way = normalized(ruler.to - ruler.from);
  const Vec2 above = left_of(way) * (way.x < 0 ? -1 : 1);
  const Vec2 up = above * (sheet.unit / view.zoom);
  const double step = view.round_length(24 * sheet.unit);
  constexpr int kMostTicks = 400;
  for (int tick = 1; tick < kMostTicks && tick * step < length(ruler.to - ruler.from); ++tick) {
    const Vec2 place = ruler.from + way * (tick * step);
    line({place, place - up * (tick % 5 == 0 ? 9 : 5)}, 1);
  }
  for (const Vec2 end : {ruler.from, ruler.to}) line({end - up * 10, end + up * 10}, width);
  line({ruler.from, ruler.to}, width);
  sheet.caption(view.to_screen((ruler.from + ruler.to) / 2 + up * 18), {0.5 - above.x / 2, 0.5}, text, kGaugeColour);
}

void draw_protractor(Sheet& sheet, const Projection& view, const Gauge& protractor, const std::string& text,
                     double width) {
  const Vec2 first = normalized(protractor.from - protractor.center);
  const double angle = angle_of(unrotated(protractor.to - protractor.center, first));
  const auto at = [&](double share, double units) {
    return view.to_screen(protractor.center +
                          rotated(direction(share * angle), first) * (units * sheet.unit / view.zoom));
  };
  constexpr int kSegments = 32;
  Points arc;
  for (int i = 0; i <= kSegments; ++i) arc.push_back(at(1.0 * i / kSegments, 44));
  sheet.edged_line(arc, kGaugeColour, 1.5);
  sheet.edged_line(view.to_screen(Points{protractor.from, protractor.center, protractor.to}), kGaugeColour, width);
  sheet.caption(at(0.5, 78), {0.5, 0.5}, text, kGaugeColour);
}

// A dot at every wavelength lets a class count them.
void draw_paths(Sheet& sheet, const Projection& view, const Gauge& paths, const waves::Scene& scene,
                const edit::GaugeReading& reading, double width) {
  const auto [first, second] = edit::path_starts(scene, paths.from, paths.to);
  const double wavelength = waves::background_wavelength(scene);
  const bool first_above = cross(paths.center - first, second - first) * (paths.center.x - first.x) < 0;
  for (const auto& [start, text, above] :
       {std::tuple(first, reading.from, first_above), {second, reading.to, !first_above}}) {
    sheet.edged_line(view.to_screen(Points{start, paths.center}), kGaugeColour, width);
    constexpr int kMostDots = 400;
    Points dots;
    for (int i = 0;
         i < kMostDots && wavelength * view.zoom > 9 * sheet.unit && i * wavelength < length(paths.center - start); ++i)
      dots.push_back(start + normalized(paths.center - start) * (i * wavelength));
    sheet.circles(view.to_screen(dots), 3.2, kGaugeColour, 0);
    sheet.caption(view.to_screen(start + (paths.center - start) * 0.4) + Vec2{0, sheet.unit * (above ? -26 : 26)},
                  {0.5, 0.5}, text, kGaugeColour);
  }
  sheet.circles({view.to_screen(paths.center)}, 7, kGaugeColour, width);
  sheet.caption(view.to_screen(paths.center) - Vec2{0, 16 * sheet.unit}, {0.5, 1}, reading.main, kGaugeColour,
                {17, true});
}

}  // namespace

void draw_gauge(Sheet& sheet, const Projection& view, const Gauge& gauge, const waves::Scene& scene, bool highlighted) {
  const edit::GaugeReading reading = edit::read_gauge(gauge, scene);
  const double width = highlighted ? 3 : 2;
  if (gauge.type == Gauge::Type::ruler) draw_ruler(sheet, view, gauge, reading.main, width);
  if (gauge.type == Gauge::Type::protractor) draw_protractor(sheet, view, gauge, reading.main, width);
  if (gauge.type == Gauge::Type::paths) draw_paths(sheet, view, gauge, scene, reading, width);
}

}  // namespace phasor::figure
