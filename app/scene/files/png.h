#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/picture/colour.h"

// Pixels have their top row first.
namespace phasor::io {

inline constexpr std::size_t kMostPixels = 40'000'000;  // that are read

// Throws InputError for more than that.
void require_few_pixels(picture::Size size);

// Alpha is dropped.
std::string to_png(std::span<const picture::Pixel> pixels, picture::Size size);
// Throws InputError.
std::pair<picture::Size, std::vector<picture::Pixel>> decode_png(std::string_view png);

}  // namespace phasor::io
