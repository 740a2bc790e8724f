#pragma once

#include <utility>

#include "sim/waves/monitors/curve.h"

// Numbers read from a curve's first column. Each uses the samples that have values, and is NaN where there is
// nothing to measure.
namespace phasor::waves {

// Where the curve is highest between two places, to a fraction of a sample, if that is a true summit.
double summit(const Curve& curve, double from, double to, double sign = 1);
double value_at(const Curve& curve, double x);
// From the row whose x is nearest.
double nearest(const Curve& curve, double x, const std::vector<double>& column);
double node_spacing(const Curve& whole);
double cycle(const Curve& whole);
// The mean and the deviation of x, weighted by how far the curve rises above this share of its peak.
std::pair<double, double> moments(const Curve& whole, double share);
// The wavelengths of the longest and the shortest strong wave.
std::pair<double, double> extreme_waves(const Curve& whole);
// These two fit the amplitude, from a curve of intensity.
double decay_length(const Curve& curve);
double power_law(const Curve& curve, double origin);

}  // namespace phasor::waves
