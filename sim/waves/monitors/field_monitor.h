#pragma once

#include "sim/waves/monitors/recorded.h"

namespace phasor::waves {

// The out-of-plane field's complex amplitude in each cell of a box. Its plot is the size of that along the middle row,
// at the first frequency.
struct FieldMonitor {
  static constexpr MonitorTraits kTraits{MonitorTraits::Records::area_sums, kLength};
  Vec2 center{};
  Vec2 size{};

  bool operator==(const FieldMonitor&) const = default;
  [[nodiscard]] std::vector<Vec2> path() const { return box_path(center, size); }
  [[nodiscard]] SummedPlaces summed(const MonitorSetting& setting) const {
    const Rect area = cells_within(setting.grid, Bounds::about(center, size)).within(setting.grid.visible());
    return {.area = area.empty() ? Rect() : area};
  }
  static Summary summary(const Curve& curve, const Scene& /*scene*/) { return peak_summary(curve); }

  static std::vector<Curve> read(const Recorded& recorded) {
    const Grid& grid = recorded.grid;
    const Rect area = recorded.summed().area;
    const Column field = recorded.field_column();
    Curve curve{.name = recorded.name,
                .x = {.name = "x", .dimension = kLength},
                .y = {{"|" + field.name + "|", field.unit + (recorded.has_pulse ? "/Hz" : "")}},
                .problem = area.empty() ? "the middle of no cell is in its box; move it in or enlarge it" : "",
                .shape = {static_cast<int>(recorded.frequencies().size()), area.height(), area.width()},
                .array = recorded.amplitudes()};
    for (int x = 0; x < area.width(); ++x) {
      curve.x.values.push_back(grid.x.position(area.x0 + x));
      curve.y[0].values.push_back(std::abs(curve.array[area.height() / 2 * area.width() + x]));
    }
    return {std::move(curve)};
  }

  // Another grid has its cells elsewhere, so |field|² is averaged under tents that are fixed in the box.
  [[nodiscard]] std::vector<Metrics> metrics(const Recorded& recorded) const {
    const Rect area = recorded.summed().area;
    const Bounds domain = Bounds::about({}, recorded.domain.size);
    const Bounds box{domain.nearest_to(center - size / 2), domain.nearest_to(center + size / 2)};
    const double wavelength = background_wavelength(recorded.scene);
    const auto columns = tents(recorded.grid.x, area.x0, area.x1, box.low.x, box.high.x, wavelength);
    const auto rows = tents(recorded.grid.y, area.y0, area.y1, box.low.y, box.high.y, wavelength);
    const std::vector<std::complex<float>> all = recorded.amplitudes();
    const std::ptrdiff_t cells = std::ptrdiff_t{area.width()} * area.height();
    Metrics metrics{.monitor = recorded.name, .kind = Metrics::Kind::pattern, .has_gaps = true};
    for (auto plane = all.begin(); plane != all.end(); plane += cells) {
      std::vector<double> means;
      for (const Tent& row : rows) {
        for (const Tent& column : columns) {
          double& mean = means.emplace_back();
          for (const auto& [y, up] : row) {
            for (const auto& [x, across] : column)
              mean += up * across * std::norm(std::complex<double>(plane[(area.height() - 1 - y) * area.width() + x]));
          }
        }
      }
      std::ranges::copy(pattern_metrics("", means, kFaintestPattern * std::pow(recorded.sent_amplitude(), 2)).all,
                        std::back_inserter(metrics.all));
    }
    metrics.is_ready =
        all.empty() || std::ranges::any_of(metrics.all, [](const auto& each) { return !std::isnan(each.value); });
    return {metrics};
  }

  // Cells along an axis, counted from `first`, with weights that add up to 1. The tents are a wavelength wide or more.
  using Tent = std::vector<std::pair<int, double>>;
  static std::vector<Tent> tents(const Axis& axis, int first, int end, double low, double high, double wavelength) {
    std::vector<Tent> all(static_cast<std::size_t>(std::clamp(2 * (high - low) / wavelength - 1, 1.0, 15.0)));
    const double pitch = (high - low) / static_cast<double>(all.size() + 1);
    for (double middle = low; Tent& tent : all) {
      middle += pitch;
      double sum = 0;
      for (int cell = first; cell < end; ++cell) {
        if (const double weight = pitch - std::abs(axis.position(cell) - middle); weight > 0)
          sum += tent.emplace_back(cell - first, weight).second;
      }
      for (auto& [cell, weight] : tent) weight /= sum;
    }
    return all;
  }
};

}  // namespace phasor::waves
