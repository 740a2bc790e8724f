#pragma once

#include "sim/lab/array.h"

namespace phasor::lab {

// Lanes become a last axis, unless they are of several types.
std::string to_npy(const Array& array);
// In this machine's byte order, with the last axis fastest. A complex number has two lanes. Throws InputError.
Array parse_npy(std::string_view bytes);

}  // namespace phasor::lab
