#pragma once

#include <complex>
#include <deque>
#include <memory>
#include <span>

#include "sim/waves/grid/layers.h"
#include "sim/waves/sources/launch.h"
#include "sim/waves/sources/waveform.h"

namespace phasor::waves {

// A plane wave together with all that flat layers, or a background with loss or dispersion, make of it. It is found a
// frequency at a time from the grid's own equations, so nothing leaks from its boundary.
class LayeredWave {
 public:
  struct Incidence {
    Vec2 heading;
    double along = 0;  // the wavenumber along the layers, at the signal's frequency
    Signal signal;
    Material around;
  };

  // The channels are numbered from zero.
  std::vector<Injection> connect(const Medium& medium, const Layers& layers, const Incidence& incidence,
                                 const std::vector<Crossing>& crossings);
  [[nodiscard]] int channels() const { return channels_; }
  // True if the layers ring for longer than a pulse could be followed.
  [[nodiscard]] bool is_cut_short() const { return pulse_ && pulse_->cut_short; }
  // `age` is the pulse's, in steps.
  void emit(std::complex<double> signal, std::int64_t age, std::span<float> channels);

 private:
  // A pulse is the same all along a row but for a delay, so each row's trace is worked out once.
  struct Pulse {
    struct Channel {
      std::size_t trace = 0;
      double delay = 0;  // in samples
    };

    std::vector<std::vector<float>> traces;
    std::vector<Channel> channels;
    double samples_per_step = 0;
    bool cut_short = false;
  };
  struct Builder;

  int channels_ = 0;
  std::shared_ptr<const Pulse> pulse_;  // shared with checkpoints
  // A continuous wave has the steady pattern, and the strength that the signal had when that part of it set out.
  std::deque<std::complex<double>> history_;
  int stride_ = 1;
  std::complex<double> turn_;  // undoes the phase of one stride's delay
};

}  // namespace phasor::waves
