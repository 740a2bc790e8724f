#include "app/figure/plot_axes.h"

#include <fmt/format.h>

namespace phasor::figure {

double largest_of(std::span<const double> values) {
  double largest = 0;
  for (const double value : values) largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
  return largest;
}

bool has_values(const waves::Curve& curve) {
  return std::ranges::any_of(std::span(curve.y).first(curve.plotted), [](const waves::Column& column) {
    return std::ranges::any_of(column.values, [](double value) { return std::isfinite(value); });
  });
}

AxisUnit::AxisUnit(const waves::Column& column, double largest) : DisplayUnit(display_unit(largest, column.dimension)) {
  if (column.is_share) {
    size = 0.01;
    symbol = "%";
  } else if (!column.unit.empty() && largest > 0 && largest < 1e-18) {
    const double decade = std::floor(std::log10(largest));
    size = std::pow(10.0, decade);
    symbol = fmt::format("1e{} {}", decade, column.unit);
  } else if (!column.unit.empty()) {
    const DisplayUnit hertz = display_unit(largest, kFrequency);
    size = hertz.size;
    symbol = hertz.symbol.substr(0, hertz.symbol.size() - 2) + column.unit;
  }
}

std::vector<double> AxisUnit::operator()(std::span<const double> values) const {
  std::vector<double> scaled(values.size());
  std::ranges::transform(values, scaled.begin(), [&](double value) { return value / size; });
  return scaled;
}

std::string value_text(const waves::Column& column, double value) {
  if (!std::isfinite(value)) return "no value";
  if (column.unit.empty() && !column.is_share) return format_quantity(value, column.dimension);
  if (!column.is_share && std::abs(value) < 1e-18) return fmt::format("{:.4g} {}", value + 0.0, column.unit);
  const AxisUnit unit(column, std::abs(value));
  return fmt::format("{:.4g} {}", value / unit.size + 0.0, unit.symbol);
}

std::optional<std::size_t> nearest_sample(const waves::Curve& curve, double x) {
  const std::vector<double>& places = curve.x.values;
  if (places.empty()) return std::nullopt;
  const auto apart = [&](double place) {
    if (!std::isfinite(place)) return HUGE_VAL;
    return std::abs(curve.style == waves::Curve::Style::polar ? std::remainder(place - x, 360) : place - x);
  };
  return std::ranges::min_element(places, {}, apart) - places.begin();
}

std::vector<std::string> sample_lines(const ShownPlot& shown, const Plot& plot, std::size_t sample) {
  const waves::Curve& curve = plot.curve;
  const auto line_of = [&](const waves::Column& column) {
    const double value = column.values[sample];
    if (value >= column.lossless) return column.name + ": no loss";
    return column.name + ": " + value_text(column, value);
  };
  std::vector<std::string> lines{shown.x_column().name + ": " +
                                 value_text(shown.x_column(), shown.shown_x(curve.x.values[sample]))};
  const std::size_t columns = curve.style == waves::Curve::Style::stems ? curve.y.size() : curve.plotted;
  for (std::size_t i = 0; i < columns; ++i) lines.push_back(line_of(curve.y[i]));
  if (shown.theory && sample < plot.theory.size())
    lines.push_back("theory: " + value_text(curve.y[0], plot.theory[sample]));
  return lines;
}

double HeldAxes::top(double largest, double seconds) {
  constexpr double kMoment = 0.4;  // seconds
  constexpr double kAlike = 0.8;   // two moments' peaks; the flash that follows an edit is over sooner
  if (seconds - moment_began_ >= kMoment) {
    if (std::min(peak_, last_peak_) >= kAlike * recent()) held_ = std::max(held_, recent());
    last_peak_ = std::exchange(peak_, 0);
    moment_began_ = seconds;
  }
  peak_ = std::max(peak_, largest);
  return std::max(held_, recent());
}

std::pair<double, double> HeldAxes::ends(double low, double high) {
  low_ = std::min(low_, low);
  high_ = std::max(high_, high);
  return {low_, high_};
}

void PlotMemory::follow(const std::string& title, int start) {
  if (std::exchange(start_, start) != start && (title != title_ || title.empty())) views_.clear();
  title_ = title;
}

double ShownPlot::shown_x(double x) const {
  return view.by_wavelength ? plot->speed / x : plot->shift.sense * (x - plot->shift.origin);
}

double ShownPlot::own_x(double shown) const {
  return view.by_wavelength ? plot->speed / shown : plot->shift.origin + plot->shift.sense * shown;
}

waves::Column ShownPlot::x_column() const {
  const waves::Column& own = plot->curve.x;
  const auto [origin, sense] = plot->shift;
  if (view.by_wavelength) return {"wavelength", "", kLength};
  if (origin == 0) return {(sense < 0 ? "−" : "") + own.name, own.unit, own.dimension};
  const bool is_normal = own.dimension == kAngle && std::abs(std::remainder(origin, 90)) < 1e-9;
  return {own.name + " from " + (is_normal ? "the normal" : format_quantity(origin, own.dimension, 3)), own.unit,
          own.dimension};
}

std::vector<double> ShownPlot::values_of(const Plot& other) const {
  const std::string& unit = plot->curve.y.front().unit;
  std::vector<double> values = other.curve.y.front().values;
  if (unit == other.curve.y.front().unit) return values;
  for (double& value : values) value *= unit.starts_with('V') ? kVacuumImpedance : 1 / kVacuumImpedance;
  return values;
}

std::vector<ShownPlot> PlotMemory::show(std::span<const RunReport> runs, const std::shared_ptr<const Plot>& sweep,
                                        bool theory, double seconds) {
  std::vector<ShownPlot> all;
  for (const Plot& plot : runs.front().measured->plots) {
    if (!plot.is_shown) continue;
    const waves::Curve& curve = plot.curve;
    PlotView& view = view_of(curve);
    ShownPlot& shown = all.emplace_back(ShownPlot{.plot = {runs.front().measured, &plot}, .theory = theory});
    for (const Plot& other : runs.back().measured->plots) {
      if (runs.size() > 1 && other.curve.name == curve.name) shown.second = {runs.back().measured, &other};
    }
    double largest = 0;
    for (std::size_t i = 0; i < curve.plotted; ++i) largest = std::max(largest, largest_of(curve.y[i].values));
    const bool apart = curve.style == waves::Curve::Style::stems;
    for (const Plot* each : {&plot, shown.second.get(), view.held.get()}) {
      if (each && each != &plot) largest = std::max(largest, largest_of(shown.values_of(*each)));
      if (!each || each->curve.x.values.empty() || curve.x.dimension != kFrequency) continue;
      const auto [low, high] = std::ranges::minmax(each->curve.x.values);
      shown.ends = view.axes.ends(apart ? 0.9 * low : low, apart ? 1.12 * high : high);
    }
    shown.top = curve.y.front().is_share ? std::max(1.0, largest) : view.axes.top(largest, seconds);
    if (curve.style == waves::Curve::Style::dots) shown.top = largest / 1.15;
    shown.view = view;
  }
  if (sweep) all.push_back({.plot = sweep, .view = view_of(sweep->curve), .theory = theory});
  return all;
}

}  // namespace phasor::figure
