#pragma once

#include <string>

#include "sim/waves/monitors/curve.h"

namespace phasor::io {

// A NaN, which is a reading with no value, is an empty cell.
std::string to_csv(const waves::Curve& curve);

}  // namespace phasor::io
