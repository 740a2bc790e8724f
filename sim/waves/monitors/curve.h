#pragma once

#include <cmath>
#include <complex>
#include <string>
#include <vector>

#include "sim/core/units.h"
#include "sim/waves/monitors/glow.h"

namespace phasor::waves {

struct Column {
  std::string name;
  std::string unit{};     // where the dimension does not say it
  Dimension dimension{};  // values are in SI units, or degrees
  std::vector<double> values{};
  bool is_share = false;       // of the incident power
  double lossless = HUGE_VAL;  // a Q from which no loss could be measured
};

// What a monitor has measured: one plot, and one CSV file.
struct Curve {
  enum class Style { line, polar, stems, dots, hidden };

  std::string name;
  Column x;
  std::vector<Column> y;
  Style style = Style::line;
  std::size_t plotted = 1;  // how many of the columns share the plot
  double span = 0;          // if not zero, a plot shows only so much of the end of x
  std::string problem{};    // why some values are missing, which are then NaN
  bool is_saved = true;     // if not, it only plots what another curve has in its file
  // With a shape, the file is these in place of the CSV. The last axis is the fastest.
  std::vector<int> shape{};
  std::vector<std::complex<float>> array{};
  // These two are a screen's, at each x: how the light there looks, if it is visible, and for a single tone, how far
  // the wave has come, but for a constant.
  std::vector<Glow> glow{};
  std::vector<double> paths{};
  std::vector<double> corners{};  // the x at which a band diagram's path turns
};

// The first that is plotted: the one that checks measure.
inline const Curve& principal(const std::vector<Curve>& curves) {
  return curves[curves.front().style == Curve::Style::hidden ? 1 : 0];
}

}  // namespace phasor::waves
