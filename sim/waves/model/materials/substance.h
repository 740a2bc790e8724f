#pragma once

#include <complex>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sim/waves/model/material.h"

namespace phasor::waves {

struct Measurement {
  double micrometres;  // the wavelength in vacuum
  double value;
};

// Each column rises in wavelength, and has three points or more.
struct IndexTable {
  std::span<const Measurement> n;
  std::span<const Measurement> k;
};

// What one source says of a substance, between two frequencies in Hz.
struct DataRange {
  double low = 0;
  double high = 0;
  std::function<std::complex<double>(double)> permittivity;
  std::optional<Material> model{};  // if the source gives poles, which can be stepped as they are

  static DataRange of_table(const IndexTable& table);
  static DataRange of_model(double low, double high, const Material& model);
};

// A substance's permittivity at every frequency. Between two ranges, n and k pass smoothly from one to the next.
// Beyond the first and the last, it keeps the value at that end.
struct Substance {
  std::vector<DataRange> ranges{};  // rising in frequency, and apart

  [[nodiscard]] std::complex<double> permittivity(double frequency) const;
  // The frequency itself, or else the end of the data that is nearest to it.
  [[nodiscard]] double nearest_known(double frequency) const;
  // Null unless one model holds from `low` to `high`.
  [[nodiscard]] const Material* model_between(double low, double high) const;
};

}  // namespace phasor::waves
