#include "app/waves/plot_axes.h"

#include <fmt/format.h>

namespace phasor::ui {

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

std::vector<std::string> sample_lines(const engine::Plot& plot, std::size_t sample, bool show_theory) {
  const waves::Curve& curve = plot.curve;
  const auto line_of = [&](const waves::Column& column) {
    const double value = column.values[sample];
    if (value >= column.lossless) return column.name + ": no loss";
    return column.name + ": " + value_text(column, value);
  };
  std::vector<std::string> lines{line_of(curve.x)};
  const std::size_t columns = curve.style == waves::Curve::Style::stems ? curve.y.size() : curve.plotted;
  for (std::size_t i = 0; i < columns; ++i) lines.push_back(line_of(curve.y[i]));
  if (show_theory && sample < plot.theory.size())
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
  if (std::exchange(start_, start) != start && (title != title_ || title.empty())) axes_.clear();
  title_ = title;
}

}  // namespace phasor::ui
