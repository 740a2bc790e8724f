#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sim/picture/colour.h"
#include "sim/waves/monitors/curve.h"

// Results as the bytes of a file. Arrays and pictures have their top row first.
namespace phasor::io {

// Alpha is dropped.
std::string to_png(std::span<const picture::Pixel> pixels, picture::Size size);
std::string to_npy(std::span<const float> values, picture::Size size);
std::string to_npy(std::span<const std::int32_t> values, picture::Size size);
std::string to_csv(const waves::Curve& curve);

}  // namespace phasor::io
