#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/figure/measured.h"

// The numbers behind a plot: its units, how far its axes reach, and what it reads at the pointer.
namespace phasor::figure {

// In size, of those that have values; zero if none has.
double largest_of(std::span<const double> values);
// In the columns that are plotted.
bool has_values(const waves::Curve& curve);

// The unit that suits values of some size.
struct AxisUnit : DisplayUnit {
  AxisUnit(const waves::Column& column, double largest);

  [[nodiscard]] std::vector<double> operator()(std::span<const double> values) const;
};

// "1.25 mW/m²", or "no value".
std::string value_text(const waves::Column& column, double value);

// The sample nearest to x, if there is any.
std::optional<std::size_t> nearest_sample(const waves::Curve& curve, double x);
struct ShownPlot;
// A line for that sample's place, one for each of its values, and one for the theory.
std::vector<std::string> sample_lines(const ShownPlot& shown, const Plot& plot, std::size_t sample);

// An axis that followed its curve would hide every change of size. So this one grows at once, and keeps any reach that
// the curve has held for a moment.
class HeldAxes {
 public:
  // The top of the y axis, given the curve's largest value at this time on the clock.
  double top(double largest, double seconds);
  // The largest value of the last moment or two.
  [[nodiscard]] double recent() const { return std::max(peak_, last_peak_); }
  // The ends of the x axis, given the curve's own.
  std::pair<double, double> ends(double low, double high);

 private:
  double held_ = 0;
  double peak_ = 0;  // of this moment
  double last_peak_ = 0;
  double moment_began_ = 0;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
};

// How the user has set one plot.
struct PlotView {
  HeldAxes axes{};
  bool by_wavelength = false;
  std::optional<std::pair<double, double>> zoom{};  // the ends of the x axis, as it is shown
  std::shared_ptr<const Plot> held{};               // for comparison
};

// One plot, as it is to be drawn now.
struct ShownPlot {
  std::shared_ptr<const Plot> plot;
  std::shared_ptr<const Plot> second{};  // the compared run's
  PlotView view{};
  bool theory = true;
  double top = 0;                                   // of the y axis, unless it is zoomed
  std::optional<std::pair<double, double>> ends{};  // of the curve's own x, unless they follow it

  // From the curve's own x to the one that is shown, and back.
  [[nodiscard]] double shown_x(double x) const;
  [[nodiscard]] double own_x(double shown) const;
  [[nodiscard]] waves::Column x_column() const;
  // The first column of another run's curve, in this one's unit.
  [[nodiscard]] std::vector<double> values_of(const Plot& other) const;
};

// The views of each plot of the scene that is open.
class PlotMemory {
 public:
  // They last through a restart of a scene that has a title, such as a lesson's next step with one slit covered.
  void follow(const std::string& title, int start);
  PlotView& view_of(const waves::Curve& curve) { return views_[curve.name + ' ' + curve.y.front().unit]; }
  // The first run's plots, with a second's curves over them, and then the sweep if there is one.
  std::vector<ShownPlot> show(std::span<const RunReport> runs, const std::shared_ptr<const Plot>& sweep, bool theory,
                              double seconds);

 private:
  std::string title_;
  int start_ = 0;
  std::map<std::string, PlotView> views_;
};

}  // namespace phasor::figure
