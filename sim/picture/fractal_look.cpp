#include "sim/picture/fractal_look.h"

#include <algorithm>
#include <cmath>

namespace phasor::picture {

Ramp ramp_of(const Palette& palette) {
  const int count = palette.gradient.count - 1;  // the last is the first again
  Ramp ramp;
  for (int i = 0; i < count; ++i)
    ramp.push_back({static_cast<float>(i) / static_cast<float>(count), to_pixel(palette.gradient.stops.at(i))});
  return ramp;
}

Colour colour_at(const Ramp& ramp, float place) {
  place -= std::floor(place);
  const auto after = std::ranges::upper_bound(ramp, place, {}, &ColourStop::place);
  const ColourStop from = after == ramp.begin() ? ColourStop{ramp.back().place - 1, ramp.back().colour} : after[-1];
  const ColourStop to = after == ramp.end() ? ColourStop{ramp.front().place + 1, ramp.front().colour} : *after;
  return blend(to_colour(from.colour), to_colour(to.colour), unit((place - from.place) / (to.place - from.place)));
}

}  // namespace phasor::picture
