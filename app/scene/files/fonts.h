#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/platform/system.h"

namespace phasor::io {

struct LoadedFont {
  SystemFont font;
  std::string bytes;
};

// The first of these from which Dear ImGui can draw the letter. It cannot read every format, such as CFF2.
std::optional<LoadedFont> load_first_font(const std::vector<SystemFont>& fonts, char32_t letter);

}  // namespace phasor::io
