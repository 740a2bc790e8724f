#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/lab/array.h"
#include "sim/picture/colour.h"

// NumPy's file of one array.
namespace phasor::io {

// Lanes become a last axis.
std::string to_npy(const lab::Array& array);
// The top row comes first.
std::string to_npy(std::span<const float> values, picture::Size size);
std::string to_npy(std::span<const std::int32_t> values, picture::Size size);
// In this machine's byte order, with the last axis fastest. Throws InputError.
lab::Array parse_npy(std::string_view bytes);

}  // namespace phasor::io
