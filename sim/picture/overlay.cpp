#include "sim/picture/overlay.h"

namespace phasor::picture {
namespace {

float opacity_of(Pixel pixel) { return static_cast<float>(pixel >> 24U) / 255; }

void paint_over(Pixel& pixel, Colour ink, float opacity) {
  if (opacity <= 0) return;
  const float whole = opacity + opacity_of(pixel) * (1 - opacity);
  pixel = to_pixel(blend(to_colour(pixel), ink, opacity / whole), 255 * whole);
}

}  // namespace

void Overlay::clear(Size size) {
  size_ = size;
  pixels_.assign(size.pixels(), 0);
}

template <class Coverage>
void Overlay::paint(Bounds box, Colour ink, const Coverage& coverage) {
  const auto index = [](double place, int count) { return static_cast<int>(std::clamp(place, 0.0, 1.0 * count)); };
  for (int y = index(box.low.y, size_.height); y < index(box.high.y + 1, size_.height); ++y) {
    for (int x = index(box.low.x, size_.width); x < index(box.high.x + 1, size_.width); ++x)
      paint_over(pixels_[static_cast<std::size_t>(y) * size_.width + x], ink, coverage(Vec2{x + 0.5, y + 0.5}));
  }
}

void Overlay::dot(Vec2 place, Colour ink, float opacity) {
  if (!(place.x >= 0 && place.y >= 0 && place.x < size_.width && place.y < size_.height)) return;
  paint_over(pixels_[static_cast<std::size_t>(place.y) * size_.width + static_cast<std::size_t>(place.x)], ink,
             opacity);
}

// A long one is halved, so that only the pixels beside it are looked at.
void Overlay::line(Vec2 from, Vec2 to, double width, Colour ink, float opacity) {
  constexpr double kLongestPiece = 24;
  const Bounds box = Bounds().with(from).with(to).grown(width / 2 + 1);
  if (!std::isfinite(length(to - from)) || box.high.x < 0 || box.high.y < 0 || box.low.x > size_.width ||
      box.low.y > size_.height)
    return;
  if (const Vec2 middle = (from + to) / 2; length(to - from) > kLongestPiece && middle != from && middle != to) {
    line(from, middle, width, ink, opacity);
    return line(middle, to, width, ink, opacity);
  }
  paint(box, ink, [&](Vec2 place) {
    return opacity * unit(static_cast<float>(width / 2 + 0.5 - distance_to_segment(place, from, to)));
  });
}

void Overlay::ring(Vec2 centre, double radius, double hole, Colour ink) {
  if (!std::isfinite(length(centre))) return;
  paint(Bounds::about(centre, {}).grown(radius + 1), ink, [&](Vec2 place) {
    const double away = length(place - centre);
    return unit(static_cast<float>(0.5 + std::min(radius - away, hole > 0 ? away - hole : 1)));
  });
}

void Overlay::cover_rows(int first, Colour ink) {
  std::ranges::fill(std::span(pixels_).subspan(static_cast<std::size_t>(first) * size_.width), to_pixel(ink));
}

void Overlay::lay_on(std::span<Pixel> picture) const {
  for (std::size_t i = 0; i < std::min(picture.size(), pixels_.size()); ++i)
    paint_over(picture[i], to_colour(pixels_[i]), opacity_of(pixels_[i]));
}

}  // namespace phasor::picture
