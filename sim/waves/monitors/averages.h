#pragma once

#include <cstdint>

#include "sim/core/buffer.h"
#include "sim/waves/solver/checkpoint.h"
#include "sim/waves/solver/pass.h"

namespace phasor::waves {

struct Phasor {
  float real = 0;
  float imaginary = 0;
};

inline constexpr int kMostColours = 9;

// What the intensity, phase, colour and flow views read.
struct AveragesView {
  const float* newer = nullptr;
  const float* older = nullptr;
  const float* mean_square = nullptr;  // twice the mean of centre², if the two snapshots cannot give it
  float cosine = 0;                    // of the phase between the snapshots
  float inverse_sine = 0;
  float turn_real = 1;  // takes a phasor at the newer snapshot's time back to the sources' time zero
  float turn_imaginary = 0;
  const Phasor* tones = nullptr;  // each cell's complex amplitude at each of the first frequencies
  int tone_count = 0;

  // Of the phasor at the newer snapshot's time, whose real part is that snapshot.
  [[nodiscard]] PHASOR_HD float imaginary(int at) const { return (newer[at] * cosine - older[at]) * inverse_sine; }
  [[nodiscard]] PHASOR_HD float amplitude_squared(int at) const {
    return mean_square ? mean_square[at] : newer[at] * newer[at] + imaginary(at) * imaginary(at);
  }
};

// Whole-picture averages, from snapshots of one component at fixed step numbers. At one frequency two snapshots give
// the complex amplitude exactly; otherwise their squares are averaged too.
class Averages {
 public:
  // If `by_tone`, it also keeps a Fourier sum for each frequency: a fading one, or a whole one across a pulse's band.
  Averages(Processor& processor, const Grid& grid, Component component, bool by_tone);

  void follow(const Scene& scene, std::int64_t step);
  // The next step that visit() needs, given that nobody looks before `end`.
  [[nodiscard]] std::int64_t next_stop(std::int64_t step, std::int64_t end) const;
  void visit(const Pass& pass, std::int64_t step);
  void transfer(Checkpoint& checkpoint) {
    checkpoint.keep(newer_, older_, mean_square_, tones_, squares_, turns_, turns_step_, newer_step_, older_step_);
  }
  [[nodiscard]] AveragesView view() const;
  [[nodiscard]] const std::vector<double>& tone_frequencies() const { return tone_frequencies_; }
  // Of the first tone, from the newer snapshot to that step.
  [[nodiscard]] double radians_until(std::int64_t step) const {
    return kTwoPi * (turns_at(step) - turns_at(newer_step_));
  }

 private:
  void spread_tones(const Signal& pulse);
  void add_tones(std::int64_t step);
  [[nodiscard]] double turns_at(std::int64_t step) const {
    return turns_ + frequency_ * grid_.dt * static_cast<double>(step - turns_step_);
  }

  Processor& processor_;
  Grid grid_;
  Component component_;
  bool by_tone_;
  Buffer<float> newer_;
  Buffer<float> older_;
  Buffer<float> mean_square_{processor_};
  Buffer<Phasor> tones_{processor_};
  std::vector<double> tone_frequencies_;
  std::vector<double> pulse_weights_;  // for each of those, what makes the pulse's own sum its amplitude
  int stride_ = 1;
  double pulse_steps_ = 0;  // how long a steady wave would take to bring a pulse's energy; zero unless all are pulses
  int squares_ = 0;
  double frequency_ = 0;
  double turns_ = 0;
  std::int64_t turns_step_ = 0;
  std::int64_t newer_step_ = 0;
  std::int64_t older_step_ = 0;
};

}  // namespace phasor::waves
