#pragma once

#include <utility>

#include <cmath>
#include "sim/waves/monitors/curve.h"

// Numbers read from a curve's first column. Each uses the samples that have values, and is NaN where there is
// nothing to measure.
namespace phasor::waves {

// Where the curve is highest between two places, to a fraction of a sample, if that is a true summit.
double summit(const Curve& curve, double from, double to, double sign = 1);
double value_at(const Curve& curve, double x);
// The value between two places that is furthest from zero, with its sign.
double furthest_value(const Curve& curve, double from, double to);
// From the row whose x is nearest.
double nearest(const Curve& curve, double x, const std::vector<double>& column);
double node_spacing(const Curve& whole);
double cycle(const Curve& whole);
// The time from one loud moment of a steady trace to the next.
double beat(const Curve& whole);
// The middle, by its square, of the strongest burst between two times.
double arrival(const Curve& curve, double from, double to);
// Of the crests that cross a screen.
struct Wavefront {
  double slant = NAN;  // of their travel from the screen's normal, in degrees towards its rising x
  double focus = NAN;  // how far ahead of the screen they meet; negative if they spread
};
Wavefront wavefront(const Curve& curve);
// The mean and the deviation of x, weighted by how far the curve rises above this share of its peak.
std::pair<double, double> moments(const Curve& whole, double share);
// The sum of a set of orders, or the integral of a far field over its angles.
double total(const Curve& curve);
// The wavelengths of the longest and the shortest strong wave.
std::pair<double, double> extreme_waves(const Curve& whole);
// These two fit the amplitude, from a curve of intensity.
double decay_length(const Curve& curve);
double power_law(const Curve& curve, double origin);

}  // namespace phasor::waves
