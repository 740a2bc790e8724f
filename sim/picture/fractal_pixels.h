#pragma once

#include <cmath>

#include "sim/picture/palette.h"

// Samples are summed as squares, which is close to summing light.
namespace phasor::picture {

struct AddFractalSample {
  const float* smooth = nullptr;
  Colour* sums = nullptr;
  int width = 0;
  bool first = false;
  Gradient gradient;
  Colour inside;

  PHASOR_HD void operator()(int column, int row) const {
    constexpr float kCyclesPerDoubling = 0.3F;
    constexpr float kSlowStart = 14;  // iterations that stay near the palette's first colour
    const int at = row * width + column;
    Colour colour = inside;
    if (smooth[at] >= 0) {
      const float cycles = kCyclesPerDoubling * 0.5F *
                           std::log2(1 + smooth[at] * smooth[at] / (kSlowStart * kSlowStart) * 0.25F + smooth[at] / 40);
      colour = gradient.at(cycles - static_cast<float>(static_cast<int>(cycles)));
    }
    sums[at] = first ? colour * colour : sums[at] + colour * colour;
  }
};

struct FractalPixels {
  const Colour* sums = nullptr;
  float weight = 0;
  Canvas canvas;

  PHASOR_HD void operator()(int column, int row) const {
    const int at = row * canvas.size.width + column;
    const Colour mean = sums[at] * weight;
    canvas.pixels[at] = to_pixel({std::sqrt(mean.r), std::sqrt(mean.g), std::sqrt(mean.b)});
  }
};

}  // namespace phasor::picture
