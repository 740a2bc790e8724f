#pragma once

#include <array>

#include "sim/fractal/attractors.h"
#include "sim/picture/palette.h"

namespace phasor::picture {

// A colour for each attractor, which darkens with the time that an orbit takes to get there.
struct BasinColours {
  static constexpr int kMostKnown = 256;

  // A point by which pixels name an attractor.
  struct Known {
    float x = 0;
    float y = 0;
    int index = 0;  // among the attractors

    [[nodiscard]] PHASOR_HD bool names(float real, float imaginary) const {
      return std::abs(real - x) + std::abs(imaginary - y) <
             fractal::Attractors::kSamePoint * (1 + std::abs(x) + std::abs(y));
    }
  };

  const Known* known = nullptr;  // in the processor's memory
  int count = 0;
  bool by_period = false;
  float quickest = 0;  // of the orbits in view, in steps
  float spread = 1;    // and how much longer a usual one takes

  // Neighbours in this list differ in lightness too.
  PHASOR_HD static Colour colour_of(int index) {
    constexpr std::array kColours{rgb(0xff7a59), rgb(0x3fa7ff), rgb(0xffd95e), rgb(0x4fd8a8),
                                  rgb(0xb98cff), rgb(0xff8fc7), rgb(0x7be6f2), rgb(0xb6e05a),
                                  rgb(0x7c83ff), rgb(0xffab45), rgb(0xe8ecf4), rgb(0xe0526e),
                                  rgb(0x2fb8b0), rgb(0xd9a47c), rgb(0xe36bf0), rgb(0x63c95c)};
    return kColours[static_cast<std::size_t>(index) % kColours.size()];
  }

  [[nodiscard]] PHASOR_HD Colour at(const fractal::Cycle& cycle) const {
    const float late = (cycle.steps - quickest) / spread;
    const float light = late < 0 ? 1 : 0.12F + 0.88F / (1 + late * (0.25F + 0.2F * late));
    return colour_of(index_of(cycle)) * light;
  }

 private:
  [[nodiscard]] PHASOR_HD int index_of(const fractal::Cycle& cycle) const {
    if (by_period) return cycle.period - 1;
    for (int i = 0; i < count; ++i) {
      if (known[i].names(cycle.x, cycle.y)) return known[i].index;
    }
    // Its basin is too small to have been sampled.
    return cycle.period + static_cast<int>(std::fmod(std::abs(cycle.x * 2.31F + cycle.y * 3.77F) + 0.37F, 16.0F));
  }
};

}  // namespace phasor::picture
