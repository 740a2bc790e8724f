#pragma once

#include <string>

#include "sim/waves/monitors/curve.h"

namespace phasor::io {

std::string to_csv(const waves::Curve& curve);

}  // namespace phasor::io
