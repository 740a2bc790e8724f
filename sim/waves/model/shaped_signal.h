#pragma once

#include <complex>
#include <memory>
#include <vector>

#include "sim/waves/model/formulas.h"

namespace phasor::waves {

// A waveform that is given as a formula in time, for an amplitude of 1. It is a pulse if it dies away.
class ShapedSignal {
 public:
  // `frequency` is the source's. Throws InputError if the formula gives nothing, or nothing near that frequency.
  ShapedSignal(TimeFormula formula, double frequency);
  // The second derivative of a Gaussian, whose spectrum peaks at that frequency.
  static ShapedSignal ricker(double frequency);

  bool operator==(const ShapedSignal& other) const {
    return formula_ == other.formula_ && frequency_ == other.frequency_;
  }
  // The imaginary part runs a quarter of a period ahead, as a cosine does of a sine.
  [[nodiscard]] std::complex<double> at(double seconds) const;

  // These are zero unless it is a pulse.
  [[nodiscard]] double duration() const { return duration_; }
  // Of a band about the source's frequency that holds all of the spectrum that is over half its peak.
  [[nodiscard]] double bandwidth() const { return bandwidth_; }
  // The size of its Fourier transform.
  [[nodiscard]] double spectrum_at(double frequency) const;
  [[nodiscard]] double spectrum_peak() const { return peak_; }

 private:
  [[nodiscard]] double value_at(double seconds) const;

  TimeFormula formula_;
  double frequency_;
  double duration_ = 0;
  double bandwidth_ = 0;
  double peak_ = 0;
  double resolution_ = 0;
  std::shared_ptr<const std::vector<double>> spectrum_;
};

}  // namespace phasor::waves
