#include "app/figure/plots.h"

#include <fmt/format.h>
#include "app/figure/overlay.h"

namespace phasor::figure {
namespace {

using Style = waves::Curve::Style;

// One line of a plot, with x as it is shown.
struct Trace {
  Points points;
  Ink ink;
  double width = 2;
  const waves::Curve* stems = nullptr;
  const waves::Curve* bands = nullptr;
};

// A trace against time shows only its end, and a held one is moved along to end with it.
std::vector<Trace> traces_of(const ShownPlot& shown) {
  const Plot& plot = *shown.plot;
  std::vector<Trace> all;
  const auto add = [&](const waves::Curve& curve, const std::vector<double>& y, Ink ink, double width) {
    const std::vector<double>& x = curve.x.values;
    if (x.empty() || y.empty()) return;
    const double span = plot.curve.span;
    const double delay = span > 0 ? plot.curve.x.values.back() - x.back() : 0;
    Trace& trace =
        all.emplace_back(Trace{{}, ink, width, curve.style == Style::stems && &y != &plot.theory ? &curve : nullptr});
    if (curve.style == Style::dots && &y != &plot.theory) trace.bands = &curve;
    for (std::size_t i = span > 0 ? std::ranges::lower_bound(x, x.back() - span) - x.begin() : 0; i < x.size(); ++i)
      trace.points.push_back({shown.shown_x(x[i] + delay), y[i]});
  };
  if (shown.view.held) add(shown.view.held->curve, shown.values_of(*shown.view.held), kHeldColour, 1.4);
  if (shown.theory) add(plot.curve, plot.theory, kTheoryColour, 1.2);
  for (std::size_t i = plot.curve.plotted; i-- > 0;)
    add(plot.curve, plot.curve.y[i].values, i == 0 ? kMonitorColour : kBlue, 2);
  if (shown.second) add(shown.second->curve, shown.values_of(*shown.second), kSecondColour, 2);
  return all;
}

std::pair<double, double> x_ends(const ShownPlot& shown, const std::vector<Trace>& traces) {
  if (shown.view.zoom) return *shown.view.zoom;
  if (shown.ends) {
    // A frequency of zero has no wavelength.
    const double lowest =
        std::max(shown.ends->first, shown.view.by_wavelength && shown.ends->first == 0 ? shown.ends->second / 5 : 0);
    return std::minmax({shown.shown_x(lowest), shown.shown_x(shown.ends->second)});
  }
  Bounds all;
  for (const Trace& trace : traces) {
    for (const Vec2 point : trace.points) all = all.with({point.x, 0});
  }
  return {all.low.x, all.high.x};
}

Bounds ends_of(const ShownPlot& shown, const std::vector<Trace>& traces) {
  auto [left, right] = x_ends(shown, traces);
  if (!(right > left))
    std::tie(left, right) = std::pair(left - std::abs(left) / 10 - 1e-30, left + std::abs(left) / 10 + 1e-30);
  if (shown.plot->scan) return {{left, -shown.plot->scan->duration}, {right, 0}};
  // Orders stand clear of the sides.
  if (shown.plot->curve.style == Style::stems && shown.plot->curve.x.dimension == kNumber && !shown.view.zoom)
    std::tie(left, right) = std::pair(std::round(left) - 0.5, std::round(right) + 0.9);
  Bounds seen;
  for (const Trace& trace : traces) {
    for (const Vec2 point : trace.points) {
      if (point.x >= left && point.x <= right && std::isfinite(point.y)) seen = seen.with(point);
    }
  }
  const double largest = seen.empty() ? 0 : std::max(seen.high.y, -seen.low.y);
  if ((shown.plot->is_sweep || shown.view.zoom) && largest > 0) {
    const double low = seen.low.y > 0 && seen.low.y < seen.high.y / 2 ? 0 : seen.low.y;
    const double spare = std::max(seen.high.y - low, largest / 25);
    return {{left, low - 0.05 * spare}, {right, low + 1.2 * spare}};
  }
  const double top = shown.top > 0 ? 1.2 * shown.top : 1;
  const bool is_signed = shown.plot->curve.plotted > 1 || seen.low.y < -0.02 * shown.top;
  return {{left, is_signed ? -top : -0.03 * top}, {right, top}};
}

// At round values, no more than about that many.
std::vector<std::pair<double, std::string>> ticks(double low, double high, double unit, double most) {
  const double least = (high - low) / unit / std::max(1.5, most);
  if (!(least > 0) || !std::isfinite(least)) return {};
  const double decade = std::pow(10.0, std::floor(std::log10(least)));
  const double step = decade * (least > 5 * decade ? 10 : (least > 2 * decade ? 5 : 2));
  const double first = std::ceil(low / unit / step - 1e-6);
  std::vector<std::pair<double, std::string>> all;
  for (int i = 0; i < 100 && (first + i) * step <= high / unit + 1e-6 * step; ++i)
    all.emplace_back((first + i) * step * unit, fmt::format("{:.9g}", (first + i) * step + 0.0));
  return all;
}

// Of many samples in one pixel, the lowest and the highest are enough.
void draw_line(Sheet& sheet, const PlotFrame& frame, const Trace& trace) {
  Points line;
  const auto finish = [&] { sheet.line(std::exchange(line, {}), trace.ink, trace.width); };
  for (const Vec2 point : trace.points) {
    if (!std::isfinite(point.x + point.y)) {
      finish();
      continue;
    }
    const Vec2 place = frame.to_sheet(point);
    const std::size_t count = line.size();
    const auto column = [&](Vec2 each) {
      return std::floor(std::clamp(each.x, frame.area.low.x - 9, frame.area.high.x + 9));
    };
    if (count < 3 || column(line[count - 3]) != column(place)) {
      line.push_back(place);
    } else if (column(place) < frame.area.low.x - 8 || column(place) > frame.area.high.x + 8) {
      line.back() = place;
    } else {
      const auto [low, high] = std::minmax({line[count - 2].y, line[count - 1].y, place.y});
      const bool falls = line[count - 2].y < place.y;
      line[count - 2].y = falls ? low : high;
      line[count - 1] = {place.x, falls ? high : low};
    }
  }
  finish();
}

void draw_stems(Sheet& sheet, const PlotFrame& frame, const Trace& trace) {
  const waves::Curve& curve = *trace.stems;
  const bool has_room = static_cast<double>(trace.points.size()) * 90 * sheet.unit < frame.area.size().x;
  for (std::size_t i = 0; i < trace.points.size(); ++i) {
    if (!std::isfinite(trace.points[i].x + trace.points[i].y)) continue;
    const Vec2 tip = frame.to_sheet(trace.points[i]);
    sheet.line({frame.to_sheet({trace.points[i].x, 0}), tip}, trace.ink, 2);
    sheet.circles({tip}, 3, trace.ink, 0);
    const double q = curve.y.back().values[i];
    if (!has_room || std::isnan(q) || trace.width < 2) continue;
    std::string text = value_text(curve.y[0], curve.y[0].values[i]);
    if (curve.y.size() > 1) text = q >= curve.y.back().lossless ? "no loss" : "Q " + format_quantity(q, kNumber, 3);
    sheet.text({tip.x + 6 * sheet.unit, std::max(tip.y, frame.area.low.y + 16 * sheet.unit)}, {0, 0.7}, text, kText,
               kPlotFont);
  }
}

void draw_trace(Sheet& sheet, const PlotFrame& frame, const Trace& trace, bool dotted) {
  if (trace.stems) return draw_stems(sheet, frame, trace);
  if (trace.bands) return draw_bands(sheet, frame, *trace.bands, trace.ink, trace.ink.dark == kMonitorColour.dark);
  if (!dotted) return draw_line(sheet, frame, trace);
  Points dots;
  for (const Vec2 point : trace.points) {
    if (std::isfinite(point.y)) dots.push_back(frame.to_sheet(point));
  }
  sheet.circles(dots, 3, trace.ink, 0);
}

void draw_wall(Sheet& sheet, const PlotFrame& frame, const ShownPlot& shown, Bounds strip) {
  const std::vector<double>& x = shown.plot->curve.x.values;
  const std::vector<Ink> bands = wall_colours(shown.plot->curve, 300);
  const auto at = [&](std::size_t band) {
    return frame
        .to_sheet({shown.shown_x(
                       std::lerp(x.front(), x.back(), static_cast<double>(band) / static_cast<double>(bands.size()))),
                   0})
        .x;
  };
  sheet.within(strip, [&] {
    for (std::size_t band = 0; band < bands.size(); ++band)
      sheet.box(Bounds().with({at(band), strip.low.y}).with({at(std::min(bands.size(), band + 3)), strip.high.y}),
                bands[band], 0);
  });
}

std::string axis_label(const std::string& name, const AxisUnit& unit) {
  return unit.symbol.empty() ? name : fmt::format("{} ({})", name, unit.symbol);
}

void draw_legend(Sheet& sheet, Bounds area, const waves::Curve& curve, const AxisUnit& up) {
  const double unit = sheet.unit;
  Vec2 place = area.low + Vec2{5, 1} * unit;
  for (std::size_t i = 0; i < curve.plotted; ++i) {
    const std::string name = axis_label(curve.y[i].name, up);
    sheet.box({place - Vec2{2 * unit, 0}, place + sheet.size_of(name, kPlotFont) + Vec2{2 * unit, 0}},
              kBackdrop.faded(200), 3);
    sheet.text(place, {}, name, curve.plotted == 1 ? kMuted : (i == 0 ? kMonitorColour : kBlue), kPlotFont);
    place.x += sheet.width_of(name, kPlotFont) + 10 * unit;
  }
}

void draw_marks_along(Sheet& sheet, const PlotFrame& frame, const ShownPlot& shown) {
  const Bounds area = frame.area;
  for (const double mark : shown.plot->marks) {
    const double x = frame.to_sheet({shown.shown_x(mark), 0}).x;
    if (shown.theory || shown.plot->is_sweep)
      sheet.line({{x, area.low.y}, {x, area.high.y}}, shown.plot->is_sweep ? kAccent : kTheoryColour, 1.2);
  }
}

}  // namespace

void draw_cartesian(Sheet& sheet, Bounds room, const ShownPlot& shown, PlotFrame& frame) {
  const double unit = sheet.unit;
  const waves::Curve& curve = shown.plot->curve;
  const std::vector<Trace> traces = traces_of(shown);
  const Bounds ends = frame.ends = ends_of(shown, traces);
  const AxisUnit across(shown.x_column(), std::max(-ends.low.x, ends.high.x));
  const AxisUnit up(curve.y.front(), std::max(-ends.low.y, ends.high.y) / 1.2);
  const double strip = curve.glow.empty() || room.size().y < 100 * unit ? 0 : 13 * unit;
  Bounds& area = frame.area = {room.low + Vec2{0, 2 * unit + strip}, room.high - Vec2{12 * unit, 36 * unit}};
  auto levels = ticks(ends.low.y, ends.high.y, up.size, area.size().y / (19 * unit));
  for (auto& [level, text] : levels) text.erase(0, shown.plot->scan && level < 0 ? 1 : 0);
  double margin = 26 * unit;
  for (const auto& [level, text] : levels) margin = std::max(margin, sheet.width_of(text, kPlotFont));
  area.low.x += margin + 12 * unit;
  if (std::min(area.size().x, area.size().y) < 4) return void(area = {});

  sheet.box(area, kBackdrop, 0);
  for (const auto& [level, text] : levels) {
    const double y = frame.to_sheet({0, level}).y;
    sheet.line({{area.low.x, y}, {area.high.x, y}}, level == 0 ? kControlHovered : kControl, 1);
    sheet.text({area.low.x - 5 * unit, y}, {1, 0.5}, text, kMuted, kPlotFont);
  }
  const bool is_counted = curve.style == Style::stems && curve.x.dimension == kNumber;
  const double most = std::min(area.size().x / (48 * unit), is_counted ? ends.size().x / 0.9 : HUGE_VAL);
  for (const auto& [place, text] :
       curve.corners.empty() ? ticks(ends.low.x, ends.high.x, across.size, most) : corner_labels(curve)) {
    const double x = frame.to_sheet({place, 0}).x;
    sheet.line({{x, area.low.y}, {x, area.high.y}}, kControl, 1);
    sheet.text({x, area.high.y + 3 * unit}, {0.5, 0}, text, kMuted, kPlotFont);
  }
  const std::string label = axis_label(shown.x_column().name, across);
  sheet.text({area.centre().x, room.high.y - 2 * unit}, {0.5, 1}, label, kMuted, kPlotFont);
  sheet.name("axis: " + label, area);
  if (strip > 0) draw_wall(sheet, frame, shown, {area.low - Vec2{0, strip}, {area.high.x, area.low.y - 2 * unit}});
  sheet.within(area, [&] {
    if (shown.plot->scan) draw_scan(sheet, frame, curve.x.values, *shown.plot->scan);
    draw_marks_along(sheet, frame, shown);
    for (const Trace& trace : traces)
      draw_trace(sheet, frame, trace,
                 shown.plot->is_sweep && trace.width == 2 && shown.theory && largest_of(shown.plot->theory) > 0);
    draw_legend(sheet, area, curve, up);
  });
}

PlotFrame draw_plot(Sheet& sheet, Bounds room, const ShownPlot& shown) {
  const waves::Curve& curve = shown.plot->curve;
  PlotFrame frame;
  const bool has_any = has_values(curve) || (shown.second && has_values(shown.second->curve)) || shown.plot->is_sweep;
  if (curve.x.values.empty() || !has_any) {
    const bool listening = curve.style == Style::stems && curve.x.values.empty();
    sheet.text({room.low.x + 10 * sheet.unit, room.centre().y}, {0, 1},
               listening || curve.style == Style::dots ? "Listening for resonances…" : "No values to plot", kMuted,
               kPlotFont);
    return frame;
  }
  // Angles are hard to read off a small fan, so where there is room it is also unrolled.
  const bool is_polar = curve.style == Style::polar;
  const bool unrolled = !is_polar || room.size().x > 380 * sheet.unit;
  const double fan = !is_polar ? 0 : (unrolled ? std::min(240 * sheet.unit, 0.38 * room.size().x) : room.size().x);
  if (is_polar) draw_polar(sheet, {room.low, {room.low.x + fan, room.high.y}}, shown, !unrolled, frame);
  if (unrolled) draw_cartesian(sheet, {room.low + Vec2{fan, 0}, room.high}, shown, frame);
  return frame;
}

}  // namespace phasor::figure
