#pragma once

#include <array>
#include <complex>
#include <cstdint>

#include "sim/waves/model/scene.h"

namespace phasor::waves {

// A pulse, or any shaped signal, at that time from its start.
std::complex<double> pulse_at(const Signal& signal, double time);

// A source's signal, step by step. Time goes as exp(−iωt), and the real part is amplitude · sin(ωt + phase).
// Its sum over time stays centred on zero whatever is edited, so it leaves no static field.
class Waveform {
 public:
  Waveform(const Signal& signal, double dt, std::int64_t step);

  // The phase runs on, and amplitude and phase glide to their new values. A pulse that is over starts again.
  void change(const Signal& signal);
  // The value at the middle of the coming step.
  std::complex<double> next();

  [[nodiscard]] bool finished() const;
  // The steps since a pulse began.
  [[nodiscard]] std::int64_t age() const { return age_; }

 private:
  [[nodiscard]] std::complex<double> next_continuous();

  Signal signal_;
  double dt_;
  std::int64_t age_ = 0;
  double turns_;                                  // of the carrier
  std::array<std::complex<double>, 4> easing_{};  // low-pass filters in a row
  std::complex<double> sum_;
};

}  // namespace phasor::waves
