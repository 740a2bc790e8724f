#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/buffer.h"
#include "sim/core/constants.h"
#include "sim/waves/monitors/operations.h"
#include "sim/waves/monitors/path.h"
#include "sim/waves/monitors/steady_window.h"
#include "sim/waves/monitors/taps.h"
#include "sim/waves/solver/checkpoint.h"

namespace phasor::waves {

// The field's complex amplitudes on a path or an area, at some frequencies; time goes as exp(−iωt). With a pulse in the
// scene they are Fourier transforms of the whole run. Otherwise they are each tone's amplitudes over the last window.
class Harmonics {
 public:
  using Sums = std::vector<std::complex<double>>;
  struct Amplitudes {
    std::complex<double> field;  // Ez or ηHz
    std::complex<double> flow;   // the power across the piece goes as Re(field · conj(flow))
  };

  explicit Harmonics(Processor& processor) : processor_(processor) {}

  // The sums carry on unless the pieces or the frequencies have changed.
  void connect(const Scene& scene, const Grid& grid, const Monitor& monitor, const SummedPlaces& places,
               std::int64_t step, Taps& taps);
  // After any edit, windows are short again. The last will end at `last_step`, if that is to come.
  void begin_windows(const WindowRule& rule, std::int64_t step, std::int64_t last_step);
  // An area is too large to record at each step, so a batch must end at each of its samples.
  [[nodiscard]] std::int64_t next_stop(std::int64_t end) const {
    return area().empty() ? end : std::min(end, start_ + progress_.samples * plan_.stride + 1);
  }
  // After a batch that began at `step`.
  void take(const Pass& pass, std::int64_t step, int steps);
  void transfer(Checkpoint& checkpoint) { checkpoint.keep(sums_, windows_, history_, progress_); }

  [[nodiscard]] const std::vector<Piece>& pieces() const { return plan_.pieces; }
  [[nodiscard]] Rect area() const { return plan_.area; }
  [[nodiscard]] const std::vector<double>& frequencies() const { return plan_.frequencies; }
  [[nodiscard]] bool is_transform() const { return plan_.is_transform; }
  // Turns a product of two amplitudes into watts, or for a transform into joules for each hertz.
  [[nodiscard]] double power_scale(const Domain& domain, double frequency) const {
    return (is_transform() ? 2 : 0.5) / domain.impedance_at(frequency);
  }
  // By frequency, then by piece. They are NaN while close tones cannot yet be told apart.
  [[nodiscard]] std::vector<std::vector<Amplitudes>> read(const Medium& medium) const;
  // The stored field's, by tap and then by frequency. An area's taps are its cells, top row first.
  [[nodiscard]] Sums sums() const { return is_transform() ? transforms() : steady_amplitudes(); }

 private:
  struct Plan {
    std::vector<Piece> pieces;
    Rect area;
    std::vector<double> frequencies;
    bool with_flow = false;
    bool is_transform = false;
    int stride = 1;  // steps between samples

    bool operator==(const Plan&) const = default;
  };
  struct Progress {
    std::int64_t samples = 0;
    SampleWindow open{};
    std::array<SampleWindow, 2> closed{};  // the last, and the one before
  };

  void open_window(std::int64_t sample);
  [[nodiscard]] double time_of(std::int64_t sample) const {
    return static_cast<double>(start_ + sample * plan_.stride + 1) * dt_;
  }
  [[nodiscard]] Sums transforms() const;
  [[nodiscard]] Sums steady_amplitudes() const;

  Processor& processor_;
  Plan plan_;
  double dt_ = 0;
  std::int64_t start_ = 0;
  std::optional<WindowRule> rule_;
  std::int64_t edit_step_ = 0;
  std::int64_t last_step_ = 0;
  Progress progress_;
  std::vector<Place> places_;                                     // of our own taps
  std::vector<std::array<std::vector<WeightedTap>, 2>> readers_;  // of each piece's field and flow, among those
  Buffer<int> taps_{processor_};
  Buffer<AddHarmonics::Weight> weights_{processor_};
  Buffer<Sum> sums_{processor_};
  Buffer<Sum> windows_{processor_};
  Buffer<float> history_{processor_};  // a transform's last samples
  Sums held_;                          // the last reading, while an edit has left no whole window
};

inline constexpr double kToneSlack = 0.01;  // of a tone's frequency, which may be typed to a few digits

// The band's frequencies, or those that the sources suggest.
std::vector<double> monitored_frequencies(const Scene& scene, const Monitor& monitor);

// What each of the sums counts for in a screen's or a far field's total. Tones add up, if they are in the monitor's
// band, and a band of a transform gives its mean.
std::vector<double> weights_in_total(const Domain& domain, const Monitor& monitor, const Harmonics& harmonics);

// Of its peak power. Where a pulse is fainter, a share of it has no value.
inline constexpr double kFaintestPulse = 1e-6;

// The intensity that the sources' amplitudes stand for: at that frequency, or where each is strongest if it is zero.
double sent_intensity(const Scene& scene, const Harmonics& harmonics, double frequency = 0);

}  // namespace phasor::waves
