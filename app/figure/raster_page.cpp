#include "app/figure/page.h"
#include "app/figure/typeface.h"
#include "app/scene/files/pictures/surface.h"

namespace phasor::figure {
namespace {

float single(double value) { return static_cast<float>(value); }

io::Surface blank_surface(picture::Size size) {
  io::Surface surface(plutovg_surface_create(size.width, size.height), plutovg_surface_destroy);
  if (!surface) throw std::bad_alloc();
  return surface;
}

class RasterPage final : public Page {
 public:
  explicit RasterPage(PageStyle style) : Page(style.unit(), style.light), size_(style.size) {
    plutovg_canvas_set_line_join(pen(), PLUTOVG_LINE_JOIN_ROUND);
  }

  [[nodiscard]] std::vector<picture::Pixel> pixels() const { return io::pixels_of(surface_).second; }

  void stroke(const Points& points, Ink ink, double width, bool closed) override {
    trace(points, closed);
    paint(ink, width);
  }
  void box(Bounds box, Ink ink, double rounding) override {
    const float radius = single(rounding * unit);
    plutovg_canvas_round_rect(pen(), single(box.low.x), single(box.low.y), single(box.size().x), single(box.size().y),
                              radius, radius);
    paint(ink, 0);
  }
  void circles(const Points& centres, double radius, Ink ink, double width) override {
    for (const Vec2 centre : centres) {
      plutovg_canvas_circle(pen(), single(centre.x), single(centre.y), single(radius * unit));
      paint(ink, width);
    }
  }
  void write(Vec2 middle, const std::string& text, Ink ink, Font font) override {
    const double height = font.size * unit;
    const Vec2 start = middle + Vec2{-width_of(text, font) / 2, Typeface::kBaseline * height};
    typeface_.lay_out(text, font.bold, height, [&](plutovg_font_face_t* face, char32_t letter, double x) {
      plutovg_font_face_get_glyph_path(face, single(Typeface::kEm * height), single(start.x + x), single(start.y),
                                       letter, plutovg_canvas_get_path(pen()));
    });
    paint(ink, 0);
  }
  double width_of(const std::string& text, Font font) override {
    return typeface_.lay_out(text, font.bold, font.size * unit);
  }
  // It has been made to fit its place.
  void image(Bounds place, std::span<const picture::Pixel> pixels, picture::Size size) override {
    auto* all = reinterpret_cast<std::uint32_t*>(plutovg_surface_get_data(surface_.get()));
    const auto left = static_cast<int>(place.low.x);
    const auto top = static_cast<int>(place.low.y);
    for (int y = std::max(0, -top); y < std::min(size.height, size_.height - top); ++y) {
      for (int x = std::max(0, -left); x < std::min(size.width, size_.width - left); ++x)
        all[(top + y) * size_.width + left + x] = 0xff000000U | Ink::of(pixels[y * size.width + x]).dark;
    }
  }

 private:
  [[nodiscard]] plutovg_canvas_t* pen() const { return canvas_.get(); }
  // The rasteriser's numbers end not far off the page.
  void trace(const Points& points, bool closed) const {
    constexpr double kFarthest = 2.5e5;
    for (const Vec2& point : points) {
      const Vec2 near = point * std::min(1.0, kFarthest / length(point));
      (&point == points.data() ? plutovg_canvas_move_to : plutovg_canvas_line_to)(pen(), single(near.x),
                                                                                  single(near.y));
    }
    if (closed && !points.empty()) plutovg_canvas_close_path(pen());
  }
  void paint(Ink ink, double width) const {
    const picture::Colour colour = picture::rgb(hex_of(ink)) * (1.0F / 255);
    plutovg_canvas_set_rgba(pen(), colour.r, colour.g, colour.b, static_cast<float>(ink.alpha) / 255);
    plutovg_canvas_set_line_width(pen(), single(width * unit));
    width > 0 ? plutovg_canvas_stroke(pen()) : plutovg_canvas_fill(pen());
  }
  void begin_clip(Bounds box) override {
    plutovg_canvas_save(pen());
    plutovg_canvas_clip_rect(pen(), single(box.low.x), single(box.low.y), single(box.size().x), single(box.size().y));
  }
  void end_clip() override { plutovg_canvas_restore(pen()); }

  picture::Size size_;
  io::Surface surface_ = blank_surface(size_);
  std::unique_ptr<plutovg_canvas_t, decltype(&plutovg_canvas_destroy)> canvas_{plutovg_canvas_create(surface_.get()),
                                                                               plutovg_canvas_destroy};
  Typeface typeface_;
};

}  // namespace

std::vector<picture::Pixel> to_pixels(PageStyle style, const DrawPage& draw) {
  RasterPage page(style);
  draw(page);
  return page.pixels();
}

}  // namespace phasor::figure
