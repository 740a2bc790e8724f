#pragma once

#include "sim/waves3d/sources/guide_mode.h"
#include "sim/waves3d/sources/launch.h"

namespace phasor::waves3d {

// A mode source while it runs. A mode's shape and impedance change with frequency. So a pulse, or a typed waveform, is
// sent as three modes from across its band, with signals that give each frequency the mode that lies on a parabola
// through them.
class ModeFeed {
 public:
  // Finds the modes again only if the guide has changed. Its values are from `first` on in the table.
  void connect(const Mode& source, const waves::Signal& signal, const Scene& scene, const Medium& medium, Index first,
               Feeds& feeds);
  // One value for the E of each mode, and one for its H.
  [[nodiscard]] Index size() const { return 2 * static_cast<Index>(modes_.size()); }
  // `sent` is the signal at that age, in steps.
  void emit(Complex sent, std::int64_t age, std::span<float> table);
  // The axis along which most of its E lies.
  [[nodiscard]] Vec3 direction() const;

 private:
  struct Found {
    GuideSection section;
    GuideMode mode;
  };

  // What each value is of a signal of that many radians a step.
  [[nodiscard]] std::vector<Complex> shares_at(double turn) const;
  // One for each value. The samples are a step apart, and their number is a power of two.
  [[nodiscard]] std::vector<std::vector<double>> filtered(const std::vector<double>& samples) const;
  void filter_pulse();
  // A typed waveform that never ends is filtered a stretch at a time.
  void filter_from(std::int64_t age);

  std::vector<Found> modes_;  // the first is at the signal's own frequency
  Index first_ = 0;
  std::vector<Complex> steady_shares_;
  waves::Signal signal_;
  double dt_ = 0;
  waves::Band band_;                         // in which the modes are interpolated
  std::vector<std::vector<double>> values_;  // filtered, by value and step
  std::int64_t first_age_ = 0;               // of those
};

}  // namespace phasor::waves3d
