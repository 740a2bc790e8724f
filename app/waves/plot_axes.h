#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/engine/orders.h"

// The numbers behind a plot: its units, how far its axes reach, and what it reads at the pointer.
namespace phasor::ui {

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
// A line for that sample's place, one for each of its values, and one for the theory.
std::vector<std::string> sample_lines(const engine::Plot& plot, std::size_t sample, bool show_theory);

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

// The axes of each plot of the scene that is open.
class PlotMemory {
 public:
  // They last through a restart of a scene that has a title, such as a lesson's next step with one slit covered.
  void follow(const std::string& title, int start);
  HeldAxes& axes_of(const waves::Curve& curve) { return axes_[curve.name + ' ' + curve.y.front().unit]; }

 private:
  std::string title_;
  int start_ = 0;
  std::map<std::string, HeldAxes> axes_;
};

}  // namespace phasor::ui
