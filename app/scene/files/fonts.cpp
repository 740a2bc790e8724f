#include "app/scene/files/fonts.h"

// The very reader that Dear ImGui uses, which keeps its own copy to itself.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_truetype.h>

#include "app/scene/files/files.h"
#include "sim/core/errors.h"

namespace phasor::io {
namespace {

constexpr std::size_t kLargestFont = std::size_t{200} << 20U;
constexpr std::size_t kSmallestFont = 256;  // the reader looks at a header without asking for the length

}  // namespace

bool has_letter(std::string_view font, int index, char32_t letter) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(std::to_address(font.begin()));
  const int start = font.size() < kSmallestFont ? -1 : stbtt_GetFontOffsetForIndex(bytes, index);
  stbtt_fontinfo info{};
  return start >= 0 && stbtt_InitFont(&info, bytes, start) != 0 &&
         stbtt_FindGlyphIndex(&info, static_cast<int>(letter)) != 0;
}

std::optional<LoadedFont> load_first_font(const std::vector<SystemFont>& fonts, char32_t letter) {
  for (const SystemFont& font : fonts) {
    try {
      if (LoadedFont loaded{font, read_file(font.file, kLargestFont)}; has_letter(loaded.bytes, font.index, letter))
        return loaded;
    } catch (const InputError&) {
      continue;  // it has gone since it was listed, or is too large
    }
  }
  return std::nullopt;
}

std::optional<LoadedFont> system_font_with(char32_t letter) {
  try {
    return load_first_font(fonts_with(letter), letter);
  } catch (const std::exception&) {
    return std::nullopt;  // there is no fc-list
  }
}

}  // namespace phasor::io
