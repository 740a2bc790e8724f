#include "app/figure/typeface.h"

#include <algorithm>

namespace phasor::figure {

// Null if it lacks the letter. A browser's program has no font for symbols.
plutovg_font_face_t* Typeface::built_in(std::string_view name, char32_t letter) {
  const auto file = std::ranges::find(font_files(), name, &EmbeddedFile::name);
  if (file == font_files().end() || !io::has_letter(file->bytes, 0, letter)) return nullptr;
  Face& own = faces_[std::string(name)];
  own.bytes = file->bytes;
  if (!own.face)
    own.face.reset(
        plutovg_font_face_load_from_data(std::to_address(own.bytes.begin()), own.bytes.size(), 0, nullptr, nullptr));
  return own.face.get();
}

plutovg_font_face_t* Typeface::borrowed(char32_t letter) {
  constexpr std::size_t kMostFaces = 8;
  for (const auto& [name, each] : faces_) {
    if (io::has_letter(each.bytes, each.index, letter)) return each.face.get();
  }
  std::optional<io::LoadedFont> found = faces_.size() < kMostFaces ? io::system_font_with(letter) : std::nullopt;
  if (!found) return nullptr;
  Face& own = faces_[found->font.file.string() + std::to_string(found->font.index)];
  own.bytes = own.own = std::move(found->bytes);
  own.index = found->font.index;
  own.face.reset(plutovg_font_face_load_from_data(own.own.data(), own.own.size(), own.index, nullptr, nullptr));
  return own.face.get();
}

plutovg_font_face_t* Typeface::face_with(char32_t letter, bool bold) {
  const auto [known, is_new] = chosen_.try_emplace({letter, bold});
  plutovg_font_face_t*& face = known->second;
  if (!is_new) return face;
  const char* usual = bold ? "Ubuntu-M" : "Ubuntu-R";
  if (letter != io::kPiLetter) face = built_in(usual, letter);
  if (!face) face = built_in("DejaVuSans", letter);
  if (!face) face = borrowed(letter);
  return face = face ? face : built_in(usual, ' ');
}

double Typeface::lay_out(const std::string& text, bool bold, double height,
                         const std::function<void(plutovg_font_face_t*, char32_t, double)>& visit) {
  plutovg_text_iterator_t letters;
  plutovg_text_iterator_init(&letters, text.data(), static_cast<int>(text.size()), PLUTOVG_TEXT_ENCODING_UTF8);
  double width = 0;
  while (plutovg_text_iterator_has_next(&letters)) {
    const char32_t letter = std::max<char32_t>(' ', plutovg_text_iterator_next(&letters));
    plutovg_font_face_t* face = face_with(letter, bold);
    if (visit) visit(face, letter, width);
    float advance = 0;
    plutovg_font_face_get_glyph_metrics(face, static_cast<float>(kEm * height), letter, &advance, nullptr, nullptr);
    width += advance;
  }
  return width;
}

}  // namespace phasor::figure
