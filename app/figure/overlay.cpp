#include "app/figure/overlay.h"

#include <fmt/format.h>
#include "app/scene/editing/glyphs.h"
#include "sim/waves/grid/stencil.h"

namespace phasor::figure {
namespace {

void draw_arrow(Sheet& sheet, Vec2 from, Vec2 tip, Ink ink, double width, double head) {
  const Vec2 way = normalized(tip - from) * (head * sheet.unit);
  for (const auto& [colour, extra] : {std::pair(kShadow, 2.5), {ink, 0.0}}) {
    sheet.line({from, tip}, colour, width + extra);
    sheet.line({tip - way + left_of(way) * 0.65, tip, tip - way - left_of(way) * 0.65}, colour, width + extra);
  }
}

// A monitor is dashed, since the waves go through it.
void draw_glyph(Sheet& sheet, const Projection& view, const edit::Glyph& glyph, bool highlighted) {
  const bool is_source = glyph.section == &document::source_section();
  const Ink ink = is_source ? kSourceColour : kMonitorColour;
  const double extra = highlighted ? 1.5 : 0;
  const Points line = view.to_screen(glyph.line);
  is_source ? sheet.edged_line(line, ink, 2 + extra) : sheet.dashes(line, ink, 1.3 + extra, 8);
  if (glyph.arrow) {
    const Vec2 from = view.to_screen(glyph.arrow->first);
    draw_arrow(sheet, from, from + Vec2{glyph.arrow->second.x, -glyph.arrow->second.y} * (26 * sheet.unit), ink, 2, 8);
  }
  const Points dots = view.to_screen(glyph.dots);
  const double radius = (dots.size() > 1 ? 3.5 : 6) + extra;
  sheet.circles(dots, radius + 2, kShadow, 0);
  sheet.circles(dots, radius, ink, is_source ? 0 : 2);
  if (glyph.label.empty() || (dots.empty() && line.empty())) return;
  Vec2 place = line.empty() ? dots.front() : std::ranges::min(line, {}, &Vec2::y);
  if (!line.empty()) place.y = std::max(place.y, view.picture.low.y);
  sheet.caption(place + Vec2{11, -4} * sheet.unit, {0, line.empty() ? 1.0 : -0.4}, glyph.label, ink);
}

// The angle is the one from whichever half of the normal is nearer.
void draw_normal(Sheet& sheet, const Projection& view, const waves::Guide& ray) {
  constexpr int kSegments = 24;
  const Vec2 normal = ray.normal * (dot(ray.normal, ray.heading) < 0 ? -1 : 1);
  const double angle = angle_of(unrotated(ray.heading, normal));
  const auto at = [&](double share, double units) {
    return view.to_screen(ray.from + rotated(direction(share * angle), normal) * (units * sheet.unit / view.zoom));
  };
  sheet.dashes({at(0, 0), at(0, 130)}, kMuted, 1.3, 7);
  Points arc;
  for (int i = 0; i <= kSegments; ++i) arc.push_back(at(1.0 * i / kSegments, 66));
  sheet.edged_line(arc, kTheoryColour, 1.3);
  const double beside = std::abs(angle) > 30 * kDegree || angle == 0 ? 0.5 : -0.35 / std::abs(angle);
  sheet.caption(at(beside, 98), {0.5, 0.5}, fmt::format("{:.1f}°", std::abs(angle) / kDegree), kTheoryColour);
}

void draw_guide(Sheet& sheet, const Projection& view, const waves::Guide& guide, bool highlighted) {
  if (guide.type == waves::Guide::Type::curve) return;
  const Ink ink = highlighted ? kAccent : kTheoryColour;
  const Vec2 from = view.to_screen(guide.from);
  Vec2 label = from + Vec2{0, guide.below ? 34.0 : -14.0} * sheet.unit;
  if (guide.type == waves::Guide::Type::ray) {
    const Vec2 end = guide.from + guide.heading * guide.length;
    sheet.dashes({from, view.to_screen(end)}, ink, 2, 14);
    if (guide.normal != Vec2{}) draw_normal(sheet, view, guide);
    const waves::Span span = waves::clip_segment(guide.from, end, view.domain / 2);
    label = view.to_screen(guide.from + guide.heading * (0.8 * guide.length * span.to)) - Vec2{0, 10 * sheet.unit};
  } else {
    Points diamond;
    for (const Vec2 corner : {Vec2{8, 0}, {0, 8}, {-8, 0}, {0, -8}}) diamond.push_back(from + corner * sheet.unit);
    sheet.stroke(diamond, kShadow, 4.5, true);
    sheet.stroke(diamond, ink, 2, true);
  }
  if (!guide.label.empty()) sheet.caption(label, {0.5, 1}, guide.label, ink);
}

void draw_note(Sheet& sheet, const Projection& view, const document::Note& note, bool highlighted) {
  const Ink ink = highlighted ? kAccent : kText;
  const Vec2 from = view.to_screen(note.from);
  const Vec2 way = note.is_arrow ? normalized(view.to_screen(note.to) - from) : Vec2{};
  if (note.is_arrow)
    draw_arrow(sheet, from, view.to_screen(note.to), ink, 2.5 * std::sqrt(note.size), 12 * std::sqrt(note.size));
  // The text stands behind an arrow's tail.
  const Vec2 pivot = Vec2{0.5, 0.5} + way / (2 * std::max({std::abs(way.x), std::abs(way.y), 0.5}));
  if (!note.text.empty() || !note.is_arrow) sheet.caption(from, pivot, note.text, ink, {18 * note.size, true});
}

void draw_grid(Sheet& sheet, const Projection& view, double step) {
  const Vec2 low = view.to_scene({view.picture.low.x, view.picture.high.y});
  const Vec2 high = view.to_scene({view.picture.high.x, view.picture.low.y});
  const auto lines = [&](double from, double to, const auto& ends) {
    for (auto i = std::llround(from / step); static_cast<double>(i) * step < to; ++i)
      sheet.line(view.to_screen(ends(static_cast<double>(i) * step)), {0xffffff, 0xffffff, i % 5 == 0 ? 60U : 22U}, 1);
  };
  lines(low.x, high.x, [&](double x) { return Points{{x, low.y}, {x, high.y}}; });
  lines(low.y, high.y, [&](double y) { return Points{{low.x, y}, {high.x, y}}; });
}

void draw_lit_screen(Sheet& sheet, const Projection& view, const waves::Monitor& screen, const waves::Curve& curve) {
  const std::vector<Ink> bands = wall_colours(curve, 400);
  if (bands.empty()) return;
  const Vec2 from = screen.path()[0];
  const Vec2 way = normalized(screen.path()[1] - from);
  const auto at = [&](std::size_t band) {
    const double x = std::lerp(curve.x.values.front(), curve.x.values.back(),
                               static_cast<double>(band) / static_cast<double>(bands.size()));
    return view.to_screen(curve.x.name == "x" ? Vec2{x, from.y}
                                              : (curve.x.name == "y" ? Vec2{from.x, x} : from + way * x));
  };
  sheet.line({at(0), at(bands.size())}, kMuted, 25);
  // Each runs on under the next, so that no seam shows.
  for (std::size_t band = 0; band < bands.size(); ++band)
    sheet.line({at(band), at(std::min(bands.size(), band + 3))}, bands[band], 23);
}

void draw_instruments(Sheet& sheet, const Projection& view, const document::WaveSetup& setup, const RunReport& report,
                      const auto& marked) {
  std::vector<int> lit;
  for (const waves::Monitor& monitor : setup.scene.monitors) {
    const auto plot =
        std::ranges::find(report.measured->plots, monitor.name, [](const Plot& each) { return each.curve.name; });
    const auto* screen = monitor.as<waves::ScreenMonitor>();
    if (!screen || !screen->shows_colour || plot == report.measured->plots.end() || plot->curve.glow.empty()) continue;
    draw_lit_screen(sheet, view, monitor, plot->curve);
    lit.push_back(monitor.id);
  }
  draw_glyph(sheet, view, {.dots = report.travellers, .section = &document::source_section()}, true);
  for (const edit::Glyph& glyph : edit::glyphs_of(setup)) {
    const bool is_instrument =
        glyph.section == &document::source_section() || glyph.section == &document::monitor_section();
    if (is_instrument && (marked(glyph.id) || std::ranges::count(lit, glyph.id) == 0))
      draw_glyph(sheet, view, glyph, marked(glyph.id));
  }
}

}  // namespace

// Light outside the screen's gamut is shown as the nearest colour in it.
std::vector<Ink> wall_colours(const waves::Curve& screen, std::size_t most) {
  std::vector<std::array<double, 3>> sums(std::min(most, screen.glow.size()));
  std::vector<double> counts(sums.size());
  for (std::size_t i = 0; const auto& [x, y, z] : screen.glow) {
    const std::size_t band = i++ * sums.size() / screen.glow.size();
    const std::array linear{3.2406 * x - 1.5372 * y - 0.4986 * z, -0.9689 * x + 1.8758 * y + 0.0415 * z,
                            0.0557 * x - 0.2040 * y + 1.0570 * z};
    std::ranges::transform(sums[band], linear, sums[band].begin(), std::plus());
    ++counts[band];
  }
  double brightest = 1e-300;
  for (std::size_t band = 0; band < sums.size(); ++band)
    brightest = std::fmax(brightest, std::ranges::max(sums[band]) / counts[band]);
  std::vector<Ink> inks;
  for (std::size_t band = 0; band < sums.size(); ++band) {
    const auto level = [&](std::size_t part) {
      return 255 *
             std::pow(picture::unit(static_cast<float>(sums[band].at(part) / counts[band] / brightest)), 1 / 2.2F);
    };
    inks.push_back(Ink::of(picture::to_pixel({level(0), level(1), level(2)})));
  }
  return inks;
}

void draw_overlay(Sheet& sheet, const Projection& view, const document::WaveSetup& setup, const RunReport& report,
                  const OverlayOptions& options) {
  const auto marked = [&](int id) { return id == options.hovered || std::ranges::count(options.selected, id) > 0; };
  sheet.name("domain", view.picture);
  const auto [low, high] = view.picture.grown(sheet.unit / 2);
  sheet.stroke({low, {high.x, low.y}, high, {low.x, high.y}}, kControl, 1, true);
  sheet.within(view.picture, [&] {
    const std::array bars{place_scale_bar(sheet, view), place_colour_bar(sheet, view, setup)};
    if (options.grid_step > 0) draw_grid(sheet, view, options.grid_step);
    draw_objects(sheet, view, setup.scene, options);
    draw_matter(sheet, view, report);
    draw_edges(sheet, view, setup.scene.domain);
    if (!options.heading.empty())
      sheet.caption(view.picture.low + Vec2{8, 8} * sheet.unit, {}, options.heading,
                    options.is_second ? kSecondColour : kMonitorColour, {17, true});
    for (const document::Note& note : setup.notes) draw_note(sheet, view, note, marked(note.id));
    for (const waves::Guide& guide : setup.guides) {
      if (options.theory) draw_guide(sheet, view, guide, marked(guide.id));
    }
    draw_instruments(sheet, view, setup, report, marked);
    for (const document::Gauge& gauge : setup.gauges) draw_gauge(sheet, view, gauge, setup.scene, marked(gauge.id));
    for (const auto& draw : bars) draw();
  });
}

}  // namespace phasor::figure
