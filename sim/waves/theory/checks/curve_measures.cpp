#include "sim/waves/theory/checks/curve_measures.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <tuple>

#include <Eigen/LU>
#include "sim/core/constants.h"
#include "sim/waves/monitors/recorded.h"
#include "sim/waves/monitors/spectral.h"

namespace phasor::waves {
namespace {

constexpr double kNothing = std::numeric_limits<double>::quiet_NaN();

// The samples that have values.
Curve without_gaps(const Curve& curve) {
  Curve kept{.y = {{}}};
  for (std::size_t i = 0; i < curve.x.values.size(); ++i) {
    if (!std::isfinite(curve.y[0].values[i])) continue;
    kept.x.values.push_back(curve.x.values[i]);
    kept.y[0].values.push_back(curve.y[0].values[i]);
  }
  return kept;
}

// For measures that count waves, which a gap might hide.
Curve longest_stretch(const Curve& curve) {
  const std::vector<double>& y = curve.y[0].values;
  std::ptrdiff_t first = 0;
  std::ptrdiff_t end = 0;
  for (std::ptrdiff_t start = 0, i = 0; i < std::ssize(y); ++i) {
    if (!std::isfinite(y[i])) start = i + 1;
    if (i + 1 - start > end - first) std::tie(first, end) = std::pair(start, i + 1);
  }
  return {.x = {.values = {curve.x.values.begin() + first, curve.x.values.begin() + end}},
          .y = {{.values = {y.begin() + first, y.begin() + end}}}};
}

// The top of the parabola through a sample and its neighbours.
double refined(const Curve& curve, std::size_t i) {
  const std::vector<double>& y = curve.y[0].values;
  const double shift = (y[i - 1] - y[i + 1]) / (2 * (y[i - 1] - 2 * y[i] + y[i + 1]));
  return curve.x.values[i] + shift * (curve.x.values[i + 1] - curve.x.values[i - 1]) / 2;
}

// The least-squares slope of log(amplitude), from a curve of intensity, against some function of x.
template <class Across>
double amplitude_slope(const Curve& whole, const Across& across) {
  const Curve curve = without_gaps(whole);
  const auto count = static_cast<double>(curve.x.values.size());
  double mean = 0;
  for (const double x : curve.x.values) mean += across(x) / count;
  double rise = 0;
  double run = 0;
  for (std::size_t i = 0; i < curve.x.values.size(); ++i) {
    const double offset = across(curve.x.values[i]) - mean;
    rise += offset * std::log(curve.y[0].values[i]) / 2;
    run += offset * offset;
  }
  return rise / run;
}

// The distance between rises through zero, over the last few. A rise must cross a whole band about zero, so that noise
// makes none; and those far from the median are left out, so that a jump of phase does not count.
double between_rises(const Curve& curve) {
  constexpr std::size_t kMostCycles = 24;
  constexpr double kBand = 0.12;  // of the highest value
  const std::vector<double>& x = curve.x.values;
  const std::vector<double>& y = curve.y[0].values;
  const double band = y.empty() ? 0 : kBand * std::ranges::max(y);
  std::vector<double> lengths;
  double last = kNothing;
  double top = kNothing;
  for (std::size_t i = y.size(); i > 1 && lengths.size() < kMostCycles; --i) {
    const auto rises_through = [&](double level) { return y[i - 2] < level && y[i - 1] >= level; };
    const auto place_of = [&](double level) {
      return std::lerp(x[i - 2], x[i - 1], (level - y[i - 2]) / (y[i - 1] - y[i - 2]));
    };
    if (rises_through(band)) top = place_of(band);
    if (!rises_through(-band) || std::isnan(top)) continue;
    const double crossing = (place_of(-band) + std::exchange(top, kNothing)) / 2;
    if (std::isfinite(last)) lengths.push_back(last - crossing);
    last = crossing;
  }
  if (lengths.empty()) return kNothing;
  std::ranges::sort(lengths);
  std::erase_if(lengths,
                [median = lengths[lengths.size() / 2]](double each) { return std::abs(each / median - 1) > 0.1; });
  return std::reduce(lengths.begin(), lengths.end()) / static_cast<double>(lengths.size());
}

}  // namespace

double summit(const Curve& curve, double from, double to, double sign) {
  const std::vector<double>& y = curve.y[0].values;
  std::size_t best = 0;
  for (std::size_t i = 1; i + 1 < curve.x.values.size(); ++i) {
    const bool within = curve.x.values[i] >= std::min(from, to) && curve.x.values[i] <= std::max(from, to);
    const bool is_summit = sign * y[i] > sign * y[i - 1] && sign * y[i] >= sign * y[i + 1];
    if (within && is_summit && (best == 0 || sign * y[i] > sign * y[best])) best = i;
  }
  return best == 0 ? kNothing : refined(curve, best);
}

double value_at(const Curve& curve, double x) {
  if (curve.x.values.size() == 1) return curve.y[0].values[0];
  // Tones come in the sources' order.
  std::pair below{-HUGE_VAL, kNothing};
  std::pair above{HUGE_VAL, kNothing};
  for (std::size_t i = 0; const double place : curve.x.values) {
    const std::pair row{place, curve.y[0].values[i++]};
    if (std::abs(place - x) <= 1e-12 * std::abs(x)) return row.second;
    if (place < x && place > below.first) below = row;
    if (place > x && place < above.first) above = row;
  }
  return below.second + (above.second - below.second) * (x - below.first) / (above.first - below.first);
}

double decay_length(const Curve& curve) {
  return 1 / std::abs(amplitude_slope(curve, [](double x) { return x; }));
}

double power_law(const Curve& curve, double origin) {
  return amplitude_slope(curve, [&](double x) { return std::log(std::abs(x - origin)); });
}

// A node is the lowest place in a stretch that stays low, so that a ripple does not count as one.
double node_spacing(const Curve& whole) {
  const Curve curve = longest_stretch(whole);
  const std::vector<double>& y = curve.y[0].values;
  if (y.empty()) return kNothing;
  const auto [least, most] = std::ranges::minmax(y);
  std::vector<double> nodes;
  std::size_t lowest = y.size();
  for (std::size_t i = 0; i <= y.size(); ++i) {
    if (i < y.size() && y[i] < std::lerp(least, most, 0.35) && (lowest == y.size() || y[i] < y[lowest])) lowest = i;
    if (i < y.size() && y[i] < std::lerp(least, most, 0.55)) continue;
    if (lowest > 0 && lowest + 1 < y.size()) nodes.push_back(refined(curve, lowest));
    lowest = y.size();
  }
  return nodes.size() < 2 ? kNothing : (nodes.back() - nodes.front()) / static_cast<double>(nodes.size() - 1);
}

// A stretch of under two waves may rise only once, and then it falls twice.
double cycle(const Curve& whole) {
  Curve curve = longest_stretch(whole);
  if (const double found = between_rises(curve); std::isfinite(found)) return found;
  for (double& value : curve.y[0].values) value = -value;
  return between_rises(curve);
}

std::pair<double, double> moments(const Curve& whole, double share) {
  const Curve curve = without_gaps(whole);
  const std::vector<double>& y = curve.y[0].values;
  const double floor = y.empty() ? 0 : share * std::ranges::max(y);
  std::array<double, 3> sums{};
  for (std::size_t i = 0; i < y.size(); ++i) {
    for (std::size_t power = 0; power < sums.size(); ++power)
      sums[power] += std::max(0.0, y[i] - floor) * std::pow(curve.x.values[i], power);
  }
  return {sums[1] / sums[0], std::sqrt(sums[2] / sums[0] - std::pow(sums[1] / sums[0], 2))};
}

double total(const Curve& curve) {
  const std::vector<double>& y = curve.y[0].values;
  if (y.empty()) return kNothing;
  const double sum = std::reduce(y.begin(), y.end());
  if (curve.x.dimension != kAngle) return sum;
  return (sum - (y.front() + y.back()) / 2) * (curve.x.values[1] - curve.x.values[0]) * kDegree;
}

std::pair<double, double> extreme_waves(const Curve& whole) {
  const Curve curve = longest_stretch(whole);
  if (curve.x.values.size() < 2) return {kNothing, kNothing};
  constexpr double kStrong = 0.4;
  std::vector<Resonance> found = find_resonances(curve.y[0].values, 0.002, 0.127);
  if (found.empty()) return {kNothing, kNothing};
  const double strongest = std::ranges::max(found, {}, &Resonance::amplitude).amplitude;
  std::erase_if(found, [&](const Resonance& each) { return each.amplitude < kStrong * strongest; });
  const double sample = curve.x.values[1] - curve.x.values[0];
  return {sample / found.front().frequency, sample / found.back().frequency};
}

double nearest(const Curve& curve, double x, const std::vector<double>& column) {
  const auto found = std::ranges::min_element(
      curve.x.values, {}, [&](double each) { return std::isnan(each) ? HUGE_VAL : std::abs(each - x); });
  return found == curve.x.values.end() ? kNothing : column[found - curve.x.values.begin()];
}

double furthest_value(const Curve& curve, double from, double to) {
  const std::vector<double>& y = curve.y[0].values;
  std::size_t best = y.size();
  for (std::size_t i = 0; i < y.size(); ++i) {
    const bool within = curve.x.values[i] >= std::min(from, to) && curve.x.values[i] <= std::max(from, to);
    if (within && std::isfinite(y[i]) && (best == y.size() || std::abs(y[i]) > std::abs(y[best]))) best = i;
  }
  if (best == 0 || best + 1 >= y.size() || curve.style == Curve::Style::stems) return value_in(curve.y[0], best);
  // The top of the parabola through it and its neighbours, if that lies between them.
  const double rise = (y[best + 1] - y[best - 1]) / 2;
  const double bend = y[best + 1] - 2 * y[best] + y[best - 1];
  return std::abs(rise) < std::abs(bend) ? y[best] - rise * rise / (2 * bend) : y[best];
}

// The squares of the crests, less their mean, are a wave at the beat's frequency.
double beat(const Curve& whole) {
  const std::vector<double>& y = whole.y[0].values;
  Curve crests{.y = {{}}};
  for (std::size_t i = 1; i + 1 < y.size(); ++i) {
    if (!(std::abs(y[i]) > std::abs(y[i - 1]) && std::abs(y[i]) >= std::abs(y[i + 1]))) continue;
    crests.x.values.push_back(refined(whole, i));
    crests.y[0].values.push_back(y[i] * y[i]);
  }
  std::vector<double>& squares = crests.y[0].values;
  if (squares.size() < 4) return kNothing;
  const auto [least, most] = std::ranges::minmax(std::span(squares).subspan(squares.size() / 4));
  for (double& square : squares) square -= (least + most) / 2;
  return most - least > 0.1 * most ? cycle(crests) : kNothing;
}

double arrival(const Curve& curve, double from, double to) {
  const std::vector<double>& y = curve.y[0].values;
  const double loudest = std::abs(furthest_value(curve, from, to));
  double weight = 0;
  double moment = 0;
  for (std::size_t i = 1; i + 1 < y.size(); ++i) {
    if (curve.x.values[i] < std::min(from, to) || curve.x.values[i] > std::max(from, to)) continue;
    // A high power leaves out the weaker echoes.
    const double own = std::pow(y[i] / loudest, 4);
    weight += own;
    moment += own * curve.x.values[i];
  }
  return moment / weight;
}

// Fits the paths to those from one point, a distance R behind the screen, where the bright parts count for most. Such
// paths are √(R² + x²), which is R + x²/2R less a correction that the last fit gives.
Wavefront wavefront(const Curve& curve) {
  constexpr int kRounds = 8;
  if (curve.paths.size() < 3) return {};
  const auto [middle, spread] = moments(curve, 0);
  double sine = 0;
  double curvature = 0;
  for (int round = 0; round < kRounds; ++round) {
    Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
    Eigen::Vector3d sums = Eigen::Vector3d::Zero();
    for (std::size_t i = 0; i < curve.paths.size(); ++i) {
      const double x = (curve.x.values[i] - middle) / spread;
      const double rise = 2 * sine * x + curvature * x * x;
      const double fitted = rise / (1 + std::sqrt(std::max(0.0, 1 + curvature * rise)));
      const Eigen::Vector3d terms(1, x, (1 - sine * sine) * x * x / 2);
      normal += curve.y[0].values[i] * terms * terms.transpose();
      sums += curve.y[0].values[i] * terms * (curve.paths[i] / spread - fitted);
    }
    const Eigen::Vector3d change = normal.inverse() * sums;
    sine += change[1];
    curvature += change[2];
  }
  return {std::asin(sine) / kDegree, -spread * std::sqrt(1 - sine * sine) / curvature};
}

}  // namespace phasor::waves
