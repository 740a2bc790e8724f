#pragma once

#include <complex>
#include <span>

#include "sim/core/constants.h"
#include "sim/waves/grid/sites.h"
#include "sim/waves/model/signal.h"

namespace phasor::waves {

class Medium;

// Each step adds the real part of weight × signal to a field.
struct Current {
  Place place;
  std::complex<double> weight;
};

struct SourceTraits {
  bool is_directed = false;  // it lights only a part of the scene
};

// What a kind of source is laid out for.
struct SourceSetting {
  const Scene& scene;
  const Medium& medium;
  const Grid& grid;
  Signal signal;

  [[nodiscard]] double wavelength() const;
};

// Adds a piece of a current sheet that is `length` long. In vacuum, a whole sheet sends a wave of 1 V/m to each side,
// and a piece one wavelength long gives about 1 V/m one wavelength away.
void deposit(const Medium& medium, Component component, Vec2 point, std::complex<double> length,
             std::vector<Current>& currents);

// The drive of fixed currents, whose two channels are the signal's real and imaginary parts.
struct CurrentFeed {
  static std::vector<Injection> connect(const std::vector<Current>& currents);
  static int channels() { return 2; }
  static void emit(std::complex<double> signal, std::int64_t /*age*/, std::span<float> channels) {
    channels[0] = static_cast<float>(signal.real());
    channels[1] = static_cast<float>(signal.imag());
  }
};

}  // namespace phasor::waves
