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

bool can_draw(const LoadedFont& loaded, char32_t letter) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(loaded.bytes.data());
  const int start = loaded.bytes.size() < kSmallestFont ? -1 : stbtt_GetFontOffsetForIndex(bytes, loaded.font.index);
  stbtt_fontinfo font{};
  return start >= 0 && stbtt_InitFont(&font, bytes, start) != 0 &&
         stbtt_FindGlyphIndex(&font, static_cast<int>(letter)) != 0;
}

}  // namespace

std::optional<LoadedFont> load_first_font(const std::vector<SystemFont>& fonts, char32_t letter) {
  for (const SystemFont& font : fonts) {
    try {
      if (LoadedFont loaded{font, read_file(font.file, kLargestFont)}; can_draw(loaded, letter)) return loaded;
    } catch (const InputError&) {
      continue;  // it has gone since it was listed, or is too large
    }
  }
  return std::nullopt;
}

}  // namespace phasor::io
