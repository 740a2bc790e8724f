#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "sim/picture/colour.h"

namespace phasor::picture {

// Evenly spaced colours, small enough to pass to a kernel by value.
struct Gradient {
  static constexpr int kMostStops = 12;

  std::array<Colour, kMostStops> stops{};
  int count = 0;

  // `share` runs from 0 to 1; anything else, NaN too, takes the nearer end.
  [[nodiscard]] PHASOR_HD Colour at(float share) const {
    const float place = unit(share) * static_cast<float>(count - 1);
    const int below = clamped(static_cast<int>(place), 0, count - 2);
    return blend(stops[below], stops[below + 1], place - static_cast<float>(below));
  }
};

struct Palette {
  std::string name;
  Gradient gradient;
  Colour accent;  // the inside of a fractal, or the tint of materials in a wave picture
};

// From negative through zero to positive. They vary along blue–orange or in lightness, which colour blindness spares.
const std::vector<Palette>& wave_palettes();
// From nothing to the most, rising in lightness.
const Gradient& intensity_gradient();
// Round a circle of hues that also varies in lightness.
const Gradient& phase_gradient();
// The colours of light, from 430 to 700 nm.
const Gradient& rainbow_gradient();
// Each ends where it starts, so that it can repeat.
const std::vector<Palette>& fractal_palettes();

// The first, if none has the name.
const Palette& find_palette(const std::vector<Palette>& palettes, std::string_view name);

// From and to "#rrggbb". A mistake throws InputError.
Pixel parse_colour(std::string_view text);
std::string colour_text(Pixel pixel);

}  // namespace phasor::picture
