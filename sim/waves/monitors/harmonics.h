#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "sim/core/buffer.h"
#include "sim/core/constants.h"
#include "sim/waves/checkpoint.h"
#include "sim/waves/monitors/operations.h"
#include "sim/waves/monitors/path.h"
#include "sim/waves/monitors/taps.h"

namespace phasor::waves {

// The field's complex amplitudes along a path, at some frequencies; time goes as exp(−iωt). With a pulse in the scene
// they are Fourier transforms of the whole run. Otherwise they are amplitudes over the last few periods.
class Harmonics {
 public:
  struct Amplitudes {
    std::complex<double> field;  // Ez or ηHz
    std::complex<double> flow;   // the power across the piece goes as Re(field · conj(flow))
  };

  explicit Harmonics(Processor& processor) : processor_(processor) {}

  // The sums carry on unless the path or the frequencies have changed.
  void connect(const Scene& scene, const Grid& grid, const Monitor& monitor, std::int64_t step, Taps& taps);
  // After a batch that began at `step`.
  void take(const Pass& pass, std::int64_t step, int steps);
  void transfer(Checkpoint& checkpoint) { checkpoint.keep(sums_, last_window_); }

  [[nodiscard]] const std::vector<Piece>& pieces() const { return plan_.pieces; }
  [[nodiscard]] const std::vector<double>& frequencies() const { return plan_.frequencies; }
  [[nodiscard]] bool is_transform() const { return plan_.window == 0; }
  // Turns a product of two amplitudes into watts, or for a transform into joules for each hertz.
  [[nodiscard]] double power_scale() const { return (is_transform() ? 2 : 0.5) / kVacuumImpedance; }
  // The same, for a sum over the frequencies. Tones add up, but a band of a transform gives its mean.
  [[nodiscard]] double summed_scale() const {
    return power_scale() / (is_transform() && plan_.is_band ? static_cast<double>(plan_.frequencies.size()) : 1);
  }
  // By frequency, then by piece.
  [[nodiscard]] std::vector<std::vector<Amplitudes>> read() const;

 private:
  struct Plan {
    std::vector<Piece> pieces;
    std::vector<double> frequencies;
    bool with_flow = false;
    bool is_band = false;
    int stride = 1;  // steps between samples
    int window = 0;  // samples

    bool operator==(const Plan&) const = default;
  };

  Processor& processor_;
  Plan plan_;
  double dt_ = 0;
  std::int64_t start_ = 0;
  std::vector<std::array<std::vector<WeightedTap>, 2>> readers_;  // of each piece's field and flow, among our own taps
  Buffer<int> taps_{processor_};
  Buffer<Phasor> weights_{processor_};
  Buffer<Phasor> sums_{processor_};
  Buffer<Phasor> last_window_{processor_};
};

// The band's frequencies, or those that the sources suggest.
std::vector<double> monitored_frequencies(const Scene& scene, const Monitor& monitor);

}  // namespace phasor::waves
