#pragma once

#include <string_view>

namespace phasor::io {

// The likeliest cure for a line that the TOML library has refused with this complaint.
std::string_view advice_for(std::string_view line, std::string_view complaint);

}  // namespace phasor::io
