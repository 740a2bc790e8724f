#pragma once

#include <span>

#include "sim/waves/monitors/curve.h"

namespace phasor::waves {

// The numbers of one reading, each with the size that a change in it is judged against.
struct Metrics {
  enum class Kind { values, spectrum, pattern, resonances, balance };

  struct Metric {
    double value = 0;
    double scale = 0;
    double noise = 0;  // a change that rounding could make
  };

  std::string monitor;
  Kind kind = Kind::values;
  bool is_ready = true;
  bool has_gaps = false;  // values that are NaN for good, and not just for now
  double null = 0;        // under this, a value is a null of interference
  std::vector<Metric> all{};
  std::vector<double> frequencies{};  // of a spectrum
};

inline double peak_of(std::span<const double> values) {
  double peak = 0;
  for (const double value : values) peak = std::max(peak, std::abs(value));
  return peak;
}

// A pattern's weak parts are judged against its peak.
inline Metrics pattern_metrics(const std::string& monitor, const std::vector<double>& values, double noise) {
  Metrics metrics{.monitor = monitor, .kind = Metrics::Kind::pattern};
  const double peak = peak_of(values);
  for (const double value : values)
    metrics.all.push_back({value, std::max(value, peak / 4), noise + std::sqrt(noise * peak)});
  return metrics;
}
inline constexpr double kFaintestPattern = 1e-11;  // of the sources' intensity

}  // namespace phasor::waves
