#pragma once

#include "sim/waves/solver/solver.h"

namespace phasor::waves {

// Strikes a periodic medium with a pulse at a few scattered points, and listens at a few more. Each point is repeated
// at every translation of the lattice with its Bloch phase, so only the modes of one wavevector ring or are heard.
class Ringer {
 public:
  static constexpr int kListeners = 6;

  // It takes over the solver's sites and its Bloch phase. Another `strike` uses other points.
  Ringer(const Scene& scene, const Medium& medium, const BandsMonitor& bands, Vec2 k, const Signal& pulse, int strike,
         Rect changed, Solver& solver);

  // Up to kBatchSteps.
  void advance(int steps);
  [[nodiscard]] bool is_sending() const { return static_cast<double>(step_) * dt_ < pulse_.duration(); }
  // Since the pulse has ended, at each listener.
  [[nodiscard]] const std::array<std::vector<double>, std::size_t{2} * kListeners>& traces() const { return traces_; }

 private:
  struct Tap {
    int listener = 0;
    int number = 0;
    std::complex<double> weight;
  };

  Solver& solver_;
  Signal pulse_;
  double dt_;
  std::int64_t step_ = 0;
  std::vector<Tap> taps_;
  std::array<std::vector<double>, std::size_t{2} * kListeners> traces_{};
};

// Leaves the solver, which is at rest, ringing in the mode that the scene shows, with a peak of 1.
void show_mode(const Scene& scene, const Medium& medium, Rect changed, Solver& solver);

}  // namespace phasor::waves
