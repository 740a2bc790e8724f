#pragma once

#include <string_view>

#include "sim/waves3d/model/mesh.h"

namespace phasor::io {

// Binary or text. Throws InputError.
std::vector<waves3d::Triangle> parse_stl(std::string_view bytes);

}  // namespace phasor::io
