#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/picture/colour.h"

namespace phasor::io {

struct IndexedPixels {
  std::vector<picture::Pixel> colours;
  std::vector<std::uint8_t> indices;
};

// In at most that many colours, up to 256. giflib's own way has only 5 bits of each primary, which bands a gradient.
IndexedPixels to_palette(std::span<const picture::Pixel> pixels, std::size_t most_colours);

}  // namespace phasor::io
