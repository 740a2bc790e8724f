#pragma once

#include <complex>
#include <cstdint>
#include <span>

#include "sim/waves/model/scene.h"
#include "sim/waves/monitors/cholesky.h"

// How the amplitudes of continuous waves are taken from a stretch of samples.
namespace phasor::waves {

// How long each stretch is, in seconds. They are short at first, so that plots are live. If the run goes on they grow
// with it, and so shut out whatever rings at other frequencies, even in a box without loss.
struct WindowRule {
  explicit WindowRule(const Scene& scene);

  [[nodiscard]] double seconds(double since_edit) const { return std::max(shortest, (since_edit - patience) / 3); }

  double shortest = 0;
  double patience = 0;
};

struct SampleWindow {
  std::int64_t first = 0;  // sample
  std::int64_t count = 0;

  // sin⁴, scaled so that a Fourier sum gives a wave's amplitude.
  [[nodiscard]] double weight(std::int64_t sample) const;
};

// A window's sum at one tone also holds some of each other tone, and of their mirror images. How much is known, so it
// can be taken out, and tones that are far closer than the window could tell apart need no long beat.
class ToneSeparator {
 public:
  // `turns` are the tones' radians a sample, and `start` the time of sample zero, in samples.
  ToneSeparator(std::span<const double> turns, SampleWindow window, double start);

  // False if the tones are too close even so.
  [[nodiscard]] bool succeeds() const { return equations_.least_pivot() > 1e-7; }
  // True if it must magnify so much that a wave which is not yet steady would read far too high.
  [[nodiscard]] bool is_delicate() const { return equations_.least_pivot() < 0.2; }
  // In place.
  void separate(std::span<std::complex<double>> sums) const;

 private:
  Cholesky equations_;
};

}  // namespace phasor::waves
