#pragma once

#include <vector>

#include "sim/picture/palette.h"

namespace phasor::picture {

inline constexpr std::size_t kMostColours = 1024;  // in a palette

struct ColourStop {
  float place = 0;  // from 0 to 1
  Pixel colour = 0;

  bool operator==(const ColourStop&) const = default;
};

// In order of place. After the last it blends back into the first.
using Ramp = std::vector<ColourStop>;

Ramp ramp_of(const Palette& palette);
Colour colour_at(const Ramp& ramp, float place);

// How a fractal's numbers become colours, apart from the palette.
struct Shading {
  enum class Method { smooth, distance, trap };
  enum class Interior { plain, period, basin };

  Method method = Method::smooth;
  float density = 1;
  float offset = 0;  // in turns of the palette
  float relief = 0;
  float light = 0;  // the direction that it comes from, in radians
  Interior interior = Interior::plain;
  bool follow = false;  // counts start from the lowest in view
  Pixel inside = 0;

  bool operator==(const Shading&) const = default;
};

struct FractalLook {
  Ramp ramp;
  Shading shading;

  bool operator==(const FractalLook&) const = default;
};

}  // namespace phasor::picture
