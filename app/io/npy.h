#pragma once

#include <string>
#include <string_view>

#include "sim/lab/array.h"

// NumPy's file of one array.
namespace phasor::io {

// Lanes become a last axis.
std::string to_npy(const lab::Array& array);
// In this machine's byte order, with the last axis fastest. Throws InputError.
lab::Array parse_npy(std::string_view bytes);

}  // namespace phasor::io
