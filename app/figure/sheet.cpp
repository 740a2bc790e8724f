#include "app/figure/sheet.h"

#include <algorithm>
#include <utility>
#include "sim/core/text.h"
#include "sim/waves/grid/stencil.h"

namespace phasor::figure {

void Sheet::edged_line(const Points& points, Ink ink, double width) {
  line(points, kShadow, width + 2.5);
  line(points, ink, width);
}

void Sheet::dashes(const Points& points, Ink ink, double width, double period) {
  constexpr double kMostDashes = 2000;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 way = points[i] - points[i - 1];
    const double count = std::max(1.0, std::round(length(way) / (period * unit)));
    const waves::Span seen =
        waves::clip_segment(points[i - 1] - clip_.centre(), points[i] - clip_.centre(), clip_.size() * 0.51);
    const double first = std::floor(std::min(1.0, seen.from) * count);
    for (int dash = 0; first + dash < seen.to * count && dash < kMostDashes; ++dash) {
      const Vec2 start = points[i - 1] + way * ((first + dash + 0.18) / count);
      edged_line({start, start + way * (0.64 / count)}, ink, width);
    }
  }
}

void Sheet::text(Vec2 place, Vec2 pivot, const std::string& text, Ink ink, Font font) {
  const Vec2 size = size_of(text, font);
  write(place + Vec2{size.x * (0.5 - pivot.x), size.y * (0.5 - pivot.y)}, text, ink, font);
}

void Sheet::caption(Vec2 place, Vec2 pivot, const std::string& text, Ink ink, Font font) {
  constexpr int kMostMoves = 8;
  if (!clip_.grown(48 * unit).contains(place)) return;
  const std::vector<std::string_view> lines = lines_of(text);
  Vec2 size{0, (font.size * static_cast<double>(lines.size()) + 4) * unit};
  for (const std::string_view each : lines) size.x = std::max(size.x, width_of(std::string(each), font) + 12 * unit);
  const auto plate_at = [&](int moves) {
    const Vec2 wanted = place - Vec2{size.x * pivot.x, size.y * pivot.y + moves * 12 * unit};
    const Vec2 corner = Bounds{clip_.low, clip_.high - size}.nearest_to(wanted);
    const Vec2 low{std::round(corner.x), std::round(corner.y)};
    return Bounds{low, low + size};
  };
  const auto is_free = [&](Bounds plate) {
    return std::ranges::none_of(taken_, [&](Bounds other) {
      return plate.low.x < other.high.x && other.low.x < plate.high.x && plate.low.y < other.high.y &&
             other.low.y < plate.high.y;
    });
  };
  Bounds plate = plate_at(0);
  for (int moves = 1; moves <= 2 * kMostMoves && !is_free(plate); ++moves) {
    if (const Bounds other = plate_at(moves % 2 == 1 ? (moves + 1) / 2 : -moves / 2); is_free(other)) plate = other;
  }
  reserve(plate);
  name(text, plate);
  box(plate, kShadow, 5);
  for (double y = plate.low.y + (2 + font.size / 2) * unit; const std::string_view each : lines)
    write({plate.centre().x, std::exchange(y, y + font.size * unit)}, std::string(each), ink, font);
}

void Sheet::within(Bounds box, const std::function<void()>& draw) {
  const Bounds outer = std::exchange(clip_, box);
  begin_clip(box);
  draw();
  end_clip();
  clip_ = outer;
}

}  // namespace phasor::figure
