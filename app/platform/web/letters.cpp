#include <imgui.h>
#include <imgui_internal.h>

#include "app/platform/native_window.h"
#include "sim/core/platform/web/page.h"

// A page cannot read the system's fonts, but it can draw with them.
namespace phasor::ui {
namespace {

bool draw_letter(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/, ImWchar letter,
                 ImFontGlyph* glyph, float* advance) {
  if (letter < ' ' || letter == 0x7f) return false;
  const auto drawn = page().call<emscripten::val>("drawLetter", letter, baked->Size, baked->Ascent);
  if (advance) {
    *advance = drawn["advance"].as<float>();
    return true;
  }
  const int width = drawn["image"]["width"].as<int>();
  const int height = drawn["image"]["height"].as<int>();
  const auto pixels = emscripten::convertJSArrayToNumberVector<unsigned char>(drawn["image"]["data"]);
  glyph->PackId = ImFontAtlasPackAddRect(atlas, width, height);
  if (glyph->PackId == ImFontAtlasRectId_Invalid) return false;
  glyph->Codepoint = letter;
  glyph->AdvanceX = drawn["advance"].as<float>();
  glyph->X1 = static_cast<float>(width);
  glyph->Y1 = static_cast<float>(height);
  glyph->Visible = true;
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, glyph->PackId),
                                     pixels.data(), ImTextureFormat_RGBA32, 4 * width);
  return true;
}

}  // namespace

const ImFontLoader* NativeWindow::system_letters() {
  static const ImFontLoader loader = [] {
    ImFontLoader made;
    made.Name = "the browser";
    made.FontBakedLoadGlyph = draw_letter;
    return made;
  }();
  return &loader;
}

}  // namespace phasor::ui
