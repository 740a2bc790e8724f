#include <fmt/format.h>

#include <map>
#include <utility>

#include "app/figure/plots.h"

// What band diagrams and radar scans draw within their axes.
namespace phasor::figure {

void draw_bands(Sheet& sheet, const PlotFrame& frame, const waves::Curve& curve, Ink ink, bool with_gaps) {
  using Bands = waves::BandsMonitor;
  // A band that leaves the range and comes back is drawn in two stretches.
  std::map<double, std::vector<Points>> bands;
  std::map<double, int> last_seen;
  int wavevector = 1;
  for (std::size_t i = 0; i < curve.x.values.size(); ++i) {
    wavevector += i == 0 || curve.x.values[i] != curve.x.values[i - 1] ? 1 : 0;
    const Vec2 point{curve.x.values[i], curve.y[Bands::kModeFrequency].values[i]};
    if (!std::isfinite(point.y)) continue;
    const double band = curve.y[Bands::kBandNumber].values[i];
    if (std::exchange(last_seen[band], wavevector) < wavevector - 1) bands[band].emplace_back();
    bands[band].back().push_back(frame.to_sheet(point));
  }
  for (const auto& [band, stretches] : bands) {
    const double top = band_edge(curve, band, true);
    const double next = band_edge(curve, band + 1, false);
    if (with_gaps && next > 1.01 * top) {
      sheet.box({{frame.area.low.x, frame.to_sheet({0, next}).y}, {frame.area.high.x, frame.to_sheet({0, top}).y}},
                kWarning.faded(60), 0);
    }
    for (const Points& points : stretches) {
      sheet.line(points, ink.faded(110), 1);
      sheet.circles(points, 2.2, ink, 0);
    }
  }
}

std::vector<std::pair<double, std::string>> corner_labels(const waves::Curve& curve) {
  using Bands = waves::BandsMonitor;
  std::vector<std::pair<double, std::string>> labels;
  for (const double corner : curve.corners) {
    const auto row = static_cast<std::size_t>(std::ranges::find(curve.x.values, corner) - curve.x.values.begin());
    const Vec2 k{value_in(curve.y[Bands::kWaveX], row), value_in(curve.y[Bands::kWaveY], row)};
    if (std::isfinite(k.x)) labels.emplace_back(corner, k == Vec2{} ? "Γ" : fmt::format("{:.2g}, {:.2g}", k.x, k.y));
  }
  return labels;
}

// What every trace has, such as the wave straight from the source, is taken away, so that the faint echoes show.
void draw_scan(Sheet& sheet, const PlotFrame& frame, const std::vector<double>& places, Scan scan) {
  const std::size_t rows = std::ranges::max(scan.traces, {}, &std::vector<double>::size).size();
  auto finished = scan.traces | std::views::filter([](const std::vector<double>& each) { return !each.empty(); });
  double strongest = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    std::vector<double> all;
    for (const std::vector<double>& trace : finished) all.push_back(trace[row]);
    std::ranges::sort(all);
    for (std::vector<double>& trace : finished)
      strongest = std::max(strongest, std::abs(trace[row] -= all[all.size() / 2]));
  }
  const double half = places.size() > 1 ? (places[1] - places[0]) / 2 : 1;
  for (std::size_t i = 0; i < places.size() && strongest > 0; ++i) {
    for (std::size_t row = 0; row < scan.traces[i].size(); ++row) {
      const double value = scan.traces[i][row] / strongest;
      const auto corner = [&](double side, std::size_t edge) {
        const Vec2 place = frame.to_sheet(
            {places[i] + side * half, -scan.duration * static_cast<double>(edge) / static_cast<double>(rows)});
        return Vec2{std::round(place.x), std::round(place.y)};
      };
      const auto opacity = static_cast<unsigned>(255 * std::pow(std::abs(value), 0.7));
      if (opacity > 8)
        sheet.box({corner(-1, row), corner(1, row + 1)}, (value > 0 ? kWarning : kBlue).faded(opacity), 0);
    }
  }
}

}  // namespace phasor::figure
