#pragma once

#include "app/figure/sheet.h"

namespace phasor::figure {

// A sheet that becomes a file, and so holds the picture too.
class Page : public Sheet {
 public:
  using Sheet::Sheet;
  // The top row comes first.
  virtual void image(Bounds place, std::span<const picture::Pixel> pixels, picture::Size size) = 0;
};

struct PageStyle {
  picture::Size size;
  bool light = false;

  [[nodiscard]] double unit() const { return std::sqrt(static_cast<double>(size.pixels())) / 860; }
};
using DrawPage = std::function<void(Page&)>;

std::vector<picture::Pixel> to_pixels(PageStyle style, const DrawPage& draw);
// Text stays text, and lines stay lines.
std::string to_svg(PageStyle style, const DrawPage& draw);

}  // namespace phasor::figure
