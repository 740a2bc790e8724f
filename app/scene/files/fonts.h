#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/embedded.h"
#include "sim/core/platform/system.h"

namespace phasor {

// Made by the build.
std::span<const EmbeddedFile> font_files();

}  // namespace phasor

namespace phasor::io {

struct LoadedFont {
  SystemFont font;
  std::string bytes;
};

// The text's own face draws this like an n, so it comes from the one for symbols.
inline constexpr char16_t kPiLetter = u'π';

bool has_letter(std::string_view font, int index, char32_t letter);
// The first of these from which Dear ImGui can draw the letter. It cannot read every format, such as CFF2.
std::optional<LoadedFont> load_first_font(const std::vector<SystemFont>& fonts, char32_t letter);
// The same, of those that are installed.
std::optional<LoadedFont> system_font_with(char32_t letter);

}  // namespace phasor::io
