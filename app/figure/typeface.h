#pragma once

#include <plutovg.h>
#include <map>
#include <memory>
#include "app/figure/sheet.h"
#include "app/scene/files/fonts.h"

namespace phasor::figure {

// The window's letters, for a page.
class Typeface {
 public:
  static constexpr double kEm = 0.892;       // these two are shares of the height of a line
  static constexpr double kBaseline = 0.33;  // below its middle

  // Calls `visit` with each letter's face and its place along the line, and returns the line's width.
  double lay_out(const std::string& text, bool bold, double height,
                 const std::function<void(plutovg_font_face_t*, char32_t, double)>& visit = {});

 private:
  struct Face {
    std::string own;  // the bytes, unless they are the program's
    std::string_view bytes;
    int index = 0;
    std::unique_ptr<plutovg_font_face_t, decltype(&plutovg_font_face_destroy)> face{nullptr, plutovg_font_face_destroy};
  };

  plutovg_font_face_t* face_with(char32_t letter, bool bold);
  plutovg_font_face_t* built_in(std::string_view name, char32_t letter);
  plutovg_font_face_t* borrowed(char32_t letter);

  std::map<std::string, Face, std::less<>> faces_;
  std::map<std::pair<char32_t, bool>, plutovg_font_face_t*> chosen_;
};

}  // namespace phasor::figure
