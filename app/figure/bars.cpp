#include <fmt/format.h>
#include "app/figure/overlay.h"

namespace phasor::figure {

constexpr double kBarMargin = 10;

std::function<void()> place_scale_bar(Sheet& sheet, const Projection& view) {
  const double unit = sheet.unit;
  const double metres = view.round_length(std::min(150 * unit, view.picture.size().x / 4));
  const std::string text = format_quantity(metres, kLength);
  const double bar = metres * view.zoom;
  const Vec2 size = sheet.size_of(text, {}) + Vec2{bar + 28 * unit, 8 * unit};
  const Vec2 low{view.picture.low.x + kBarMargin * unit, view.picture.high.y - kBarMargin * unit - size.y};
  sheet.reserve({low, low + size});
  return [=, &sheet] {
    const Vec2 start = low + Vec2{10 * unit, size.y / 2};
    sheet.name("scale bar", {low, low + size});
    sheet.box({low, low + size}, kShadow, 6);
    sheet.line({start, start + Vec2{bar, 0}}, kText, 2);
    for (const double x : {0.0, bar}) sheet.line({start + Vec2{x, -5 * unit}, start + Vec2{x, 5 * unit}}, kText, 2);
    sheet.text(start + Vec2{bar + 9 * unit, 0}, {0, 0.5}, text, kText, {});
  };
}

// A string has no colours, so this tells how it is stretched upwards, if it is.
std::function<void()> place_colour_bar(Sheet& sheet, const Projection& view, const document::WaveSetup& setup) {
  constexpr int kBands = 48;
  const double unit = sheet.unit;
  const picture::Legend legend = picture::legend_of(sheet.light ? setup.view.on_white() : setup.view, setup.scene);
  const Vec2 corner = view.picture.high - Vec2{kBarMargin, kBarMargin} * unit;
  if (setup.scene.domain.wave == waves::Wave::string && setup.view.shows_field()) {
    if (setup.view.range != view.domain.y / 2) sheet.caption(corner, {1, 1}, "Top to bottom: ±" + legend.high, kText);
    return [] {};
  }
  const double name = sheet.width_of(legend.name, {}) + 10 * unit;
  const double left = name + sheet.width_of(legend.low, {}) + 16 * unit;
  const double bar = 110 * unit;
  const Vec2 size{left + bar + sheet.width_of(legend.high, {}) + 16 * unit, 24 * unit};
  if (size.x + bar > 0.75 * view.picture.size().x) return [] {};
  sheet.reserve({corner - size, corner});
  return [=, &sheet] {
    const Vec2 middle = corner - Vec2{size.x, size.y / 2};
    sheet.box({corner - size, corner}, kShadow, 6);
    sheet.text(middle + Vec2{9 * unit, 0}, {0, 0.5}, legend.name, kText, {});
    sheet.text(middle + Vec2{9 * unit + name, 0}, {0, 0.5}, legend.low, kText, {});
    for (int band = 0; band < kBands; ++band) {
      const Ink ink = Ink::of(picture::to_pixel(legend.gradient.at((static_cast<float>(band) + 0.5F) / kBands)));
      sheet.box({middle + Vec2{left + bar * band / kBands, -5 * unit},
                 middle + Vec2{left + bar * std::min(kBands, band + 2) / kBands, 5 * unit}},
                ink, 0);
    }
    sheet.text(middle + Vec2{left + bar + 7 * unit, 0}, {0, 0.5}, legend.high, kText, {});
  };
}

}  // namespace phasor::figure
