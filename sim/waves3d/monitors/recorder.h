#pragma once

#include "sim/waves3d/monitors/samples.h"

namespace phasor::waves3d {

// Follows one monitor's samples through a run, in time or in frequency. A pulse's amplitudes are scaled to those that
// a steady wave would give. A steady wave's come from one window of time after another.
//
// What rings on, as at a guide's cut-off, leaks into the frequencies round it. So in a long run the windows grow, to
// tell ever closer ones from it, and a pulse's sum is faded out over each.
class Recorder {
 public:
  static constexpr double kFinal = 1e-3;  // the change to come, at which it has settled

  // `window` is in steps.
  Recorder(Processor& processor, const Monitor& monitor, const Scene& scene, Samples samples, const Grid& grid,
           std::int64_t step, int window, std::size_t longest_trace);

  // True if it keeps every step's samples, and not their spectrum.
  static bool traces(const Monitor& monitor) { return monitor.as<Probe>() || monitor.as<Resonances>(); }
  // True if the next step's samples go into its spectrum.
  [[nodiscard]] bool sums_next() const { return !keeps_trace_ && ((is_pulsed_ ? step_ : age_) + 1) % stride_ == 0; }
  // After each step, with the first source's signal for an amplitude of 1.
  void take(const float* state, const float* drive, double signal);
  // Brings the trace to the host.
  void collect();

  [[nodiscard]] const Samples& samples() const { return samples_; }
  [[nodiscard]] const std::vector<double>& frequencies() const { return frequencies_; }
  // By sample. Empty until a window has ended, and NaN where the pulse has too little of that frequency.
  [[nodiscard]] std::span<const Complex> amplitudes(std::size_t frequency) const;
  // Each step's samples in turn, from that step on.
  [[nodiscard]] const std::vector<float>& trace() const { return trace_; }
  [[nodiscard]] std::int64_t trace_start() const { return trace_start_; }
  // The share by which its amplitudes have yet to change, going by the last few windows.
  [[nodiscard]] double change_to_come() const;
  // Empties the amplitudes that cannot be trusted, when the wait for them has been given up.
  void give_up();
  [[nodiscard]] bool has_given_up() const { return has_given_up_; }
  // Counts the windows that have ended.
  [[nodiscard]] int version() const { return version_; }

 private:
  void add_turned(const Buffer<float>& sums, double weight);
  [[nodiscard]] Complex turn_at(double frequency) const {
    return std::polar(1.0, kTwoPi * frequency * dt_ * static_cast<double>(step_));
  }
  void begin_window();
  // The change in a window that does not count, where the samples are that strong.
  [[nodiscard]] double ignored(double field) const;
  void end_window();

  Processor* processor_;
  Samples samples_;
  std::vector<double> frequencies_;
  bool keeps_trace_;
  bool is_pulsed_;
  double dt_;
  double usual_field_;
  double strongest_ = 0;  // of the pulse's spectrum
  int usual_window_;
  std::int64_t window_;
  int stride_;
  std::int64_t age_ = 0;  // within the window
  std::int64_t first_step_;
  std::int64_t step_;
  std::int64_t patience_;  // the steps after which the field is taken to ring on
  Sums of_state_;
  Sums of_drive_;
  Buffer<float> values_;
  Buffer<float> turns_;
  Buffer<float> sums_;
  Buffer<float> faded_;        // the same, with the field faded out over this window
  std::vector<Complex> sent_;  // the same sums of the signal
  std::vector<Complex> amplitudes_;
  std::array<double, 3> changes_{HUGE_VAL, HUGE_VAL, HUGE_VAL};  // the newest first
  std::vector<double> last_changes_;                             // by frequency
  bool has_given_up_ = false;
  int version_ = 0;
  int uncollected_ = 0;
  std::size_t longest_trace_;
  std::int64_t trace_start_;
  std::vector<float> trace_;
};

}  // namespace phasor::waves3d
