#include <fmt/format.h>
#include "app/figure/page.h"
#include "app/figure/typeface.h"
#include "app/scene/files/drawings.h"
#include "app/scene/files/png.h"

namespace phasor::figure {
namespace {

std::string xml_text(const std::string& text) {
  std::string escaped;
  for (const unsigned char letter : text) {
    const bool special = letter == '<' || letter == '>' || letter == '&';
    escaped += special ? fmt::format("&#{};", +letter) : std::string(1, static_cast<char>(std::max<int>(letter, ' ')));
  }
  return escaped;
}

std::string place_of(Bounds box) {
  return fmt::format(R"(x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}")", box.low.x, box.low.y, box.size().x,
                     box.size().y);
}

class SvgPage final : public Page {
 public:
  using Page::Page;

  void stroke(const Points& points, Ink ink, double width, bool closed) override {
    if (points.size() < 2) return;
    body += closed ? "<polygon points=\"" : "<polyline points=\"";
    for (const Vec2 point : points) body += fmt::format("{:.2f},{:.2f} ", point.x, point.y);
    body += fmt::format("\" {}/>\n", paint(ink, width));
  }
  void box(Bounds box, Ink ink, double rounding) override {
    body += fmt::format("<rect {} rx=\"{:.2f}\" {}/>\n", place_of(box), rounding * unit, paint(ink, 0));
  }
  void circles(const Points& centres, double radius, Ink ink, double width) override {
    if (centres.empty()) return;
    body += fmt::format("<g {}>", paint(ink, width));
    for (const Vec2 centre : centres)
      body += fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}"/>)", centre.x, centre.y, radius * unit);
    body += "</g>\n";
  }
  void write(Vec2 middle, const std::string& text, Ink ink, Font font) override {
    const double height = font.size * unit;
    // Its length is given, since the reader's font may be a wider one.
    body +=
        fmt::format(
            R"(<text x="{:.2f}" y="{:.2f}" font-size="{:.2f}" textLength="{:.2f}" lengthAdjust="spacingAndGlyphs"{} {}>{}</text>)",
            middle.x, middle.y + Typeface::kBaseline * height, Typeface::kEm * height, width_of(text, font),
            font.bold ? R"( font-weight="600")" : "", paint(ink, 0), xml_text(text)) +
        '\n';
  }
  double width_of(const std::string& text, Font font) override {
    return typeface_.lay_out(text, font.bold, font.size * unit);
  }
  void image(Bounds place, std::span<const picture::Pixel> pixels, picture::Size size) override {
    body += fmt::format("<image {} preserveAspectRatio=\"none\" xlink:href=\"{}\"/>\n", place_of(place),
                        io::data_address(io::to_png(pixels, size)));
  }

  std::string body;

 private:
  [[nodiscard]] std::string paint(Ink ink, double width) const {
    const char* part = width > 0 ? "stroke" : "fill";
    std::string text = fmt::format(R"({}="#{:06x}")", part, hex_of(ink));
    if (ink.alpha < 255) text += fmt::format(R"( {}-opacity="{:.2f}")", part, ink.alpha / 255.0);
    return width > 0 ? text + fmt::format(R"( fill="none" stroke-width="{:.2f}")", width * unit) : text;
  }
  void begin_clip(Bounds box) override {
    body += fmt::format("<clipPath id=\"clip{0}\"><rect {1}/></clipPath>\n<g clip-path=\"url(#clip{0})\">\n", ++clips_,
                        place_of(box));
  }
  void end_clip() override { body += "</g>\n"; }

  Typeface typeface_;
  int clips_ = 0;
};

}  // namespace

// Arial is on most computers, and is about as wide as the face that the text was measured in.
std::string to_svg(PageStyle style, const DrawPage& draw) {
  SvgPage page(style.unit(), style.light);
  draw(page);
  return fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" height="{1}" viewBox="0 0 {0} {1}"
 font-family="Arial, Helvetica, sans-serif" text-anchor="middle" stroke-linejoin="round">
{2}</svg>
)",
      style.size.width, style.size.height, page.body);
}

}  // namespace phasor::figure
