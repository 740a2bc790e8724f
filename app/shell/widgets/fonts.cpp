#include "app/shell/widgets/fonts.h"

#include <imgui_internal.h>

#include <utility>

#include "app/engine/background_job.h"
#include "app/shell/widgets/theme.h"

namespace phasor::ui {
namespace {

constexpr std::size_t kMostSearches = 32;

void add_font(std::string_view bytes, ImFontConfig config, float size = kFontSize) {
  config.FontDataOwnedByAtlas = false;
  // The atlas only reads data that it does not own.
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), size,
                                             &config);
}

// Dear ImGui has no call for this, but it marks each letter that it has failed to find.
char32_t missing_letter(const std::set<char32_t>& apart_from) {
  constexpr ImU16 kNotFound = 0xfffe;
  constexpr int kFirstForeign = 0x250;
  ImFontAtlasBuilder& builder = *ImGui::GetIO().Fonts->Builder;
  for (int size = 0; size < builder.BakedPool.Size; ++size) {
    const ImVector<ImU16>& glyphs = builder.BakedPool[size].IndexLookup;
    for (int letter = kFirstForeign; letter < glyphs.Size; ++letter) {
      if (glyphs.Data[letter] == kNotFound && !apart_from.contains(letter)) return letter;
    }
  }
  return 0;
}

}  // namespace

void Fonts::load() {
  ImGui::GetIO().Fonts->ClearFonts();
  static constexpr std::array<ImWchar, 3> kLeftOut{io::kPiLetter, io::kPiLetter, 0};
  ImFontConfig first;
  first.GlyphExcludeRanges = kLeftOut.data();
  ImFontConfig merged;
  merged.MergeMode = true;
  for (const char* face : {"Ubuntu-R", "Ubuntu-M", "UbuntuMono-R"}) {
    add_font(embedded_bytes(font_files(), face), first);
    if (!system_letters_) add_font(embedded_bytes(font_files(), "DejaVuSans"), merged);  // for symbols
    if (system_letters_) {
      ImFontConfig config = merged;
      config.FontLoader = system_letters_;
      ImGui::GetIO().Fonts->AddFont(&config);
    }
    for (const io::LoadedFont& each : borrowed_) {
      ImFontConfig config = merged;
      config.FontNo = each.font.index;
      config.RasterizerMultiply = each.font.thin ? 2.5F : 1;
      add_font(each.bytes, config, 1.15F * kFontSize);  // such fonts leave more room between their lines
    }
  }
}

std::string Fonts::update() {
  if (!std::exchange(loaded_, true)) load();
  if (system_letters_) return {};
  if (!search_.valid()) {
    const char32_t letter = sought_.size() < kMostSearches ? missing_letter(sought_) : 0;
    if (letter == 0) return {};
    sought_.insert(letter);
    search_ = engine::in_background([letter] { return io::system_font_with(letter); });
  }
  if (!engine::is_ready(search_)) return {};
  std::optional<io::LoadedFont> found = search_.get();
  if (!found)
    return "No installed font that Phasor can read has some of these letters. For Chinese, install WenQuanYi Micro "
           "Hei.";
  if (std::ranges::none_of(borrowed_, [&](const io::LoadedFont& each) { return each.font.file == found->font.file; })) {
    borrowed_.push_back(std::move(*found));
    load();
  }
  return {};
}

}  // namespace phasor::ui
