#pragma once

#include <optional>

#include "sim/waves/model/shaped_signal.h"

namespace phasor::waves {

// A pulse's Gaussian envelope, in units of 1 / bandwidth.
inline constexpr double kPulseSigma = 0.375;
inline constexpr double kPulsePeak = 2;
inline constexpr double kPulseEnd = 4;

struct Signal {
  double frequency = 0;
  double amplitude = 1;
  double phase = 0;
  double bandwidth = 0;                 // zero for a continuous wave
  int coherence = 0;                    // sources with different numbers add in intensity
  std::optional<ShapedSignal> shape{};  // unless it is a sine, or a sine under a Gaussian

  bool operator==(const Signal&) const = default;
  // Of a pulse.
  [[nodiscard]] double duration() const { return shape ? shape->duration() : kPulseEnd / bandwidth; }
  [[nodiscard]] bool pulsed() const { return bandwidth > 0; }
  [[nodiscard]] double highest_frequency() const { return frequency + bandwidth / 2; }
};

struct Band {
  double from = 0;
  double to = 0;
  int count = 0;  // zero to follow the sources

  bool operator==(const Band&) const = default;
};

}  // namespace phasor::waves
