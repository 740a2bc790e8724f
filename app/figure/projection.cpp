#include "app/figure/projection.h"

namespace phasor::figure {
namespace {

double fit(Vec2 room, Vec2 domain) {
  return std::min(std::max(1.0, room.x) / domain.x, std::max(1.0, room.y) / domain.y);
}

}  // namespace

Viewpoint Viewpoint::of(const document::WaveSetup& setup) {
  const Vec2 size = setup.scene.domain.size;
  Viewpoint viewpoint{.magnification = setup.zoom};
  viewpoint.pan({setup.center.x / size.x, setup.center.y / size.y});
  return viewpoint;
}

void Viewpoint::zoom(double factor, Vec2 fixed) {
  const double before = magnification;
  magnification = std::clamp(magnification * factor, 0.4, 200.0);
  pan((fixed - centre) * (1 - before / magnification));
  // Zooming out comes to rest on the whole domain.
  if (before > 1 + 1e-6 && magnification <= 1 + 1e-6) *this = {};
}

void Viewpoint::pan(Vec2 by) { centre = Bounds::about({}, {0.98, 0.98}).nearest_to(centre + by); }

Projection::Projection(Bounds within, Vec2 size, const Viewpoint& viewpoint)
    : room(within), domain(size), zoom(fit(within.size(), size) * viewpoint.magnification), origin(within.centre()) {
  origin = to_screen(Vec2{-viewpoint.centre.x * domain.x, -viewpoint.centre.y * domain.y});
  const Bounds whole = place_of({{0, 0}, {1, 1}});
  picture.low = {std::round(std::max(whole.low.x, room.low.x)), std::round(std::max(whole.low.y, room.low.y))};
  picture.high = {std::max(picture.low.x + 1, std::round(std::min(whole.high.x, room.high.x))),
                  std::max(picture.low.y + 1, std::round(std::min(whole.high.y, room.high.y)))};
}

Vec2 Projection::to_screen(Vec2 point) const {
  constexpr double kFarOff = 1e7;
  const auto pixels = [&](double metres) { return std::clamp(metres * zoom, -kFarOff, kFarOff); };
  return origin + Vec2{pixels(point.x), pixels(-point.y)};
}

std::vector<Vec2> Projection::to_screen(std::vector<Vec2> points) const {
  for (Vec2& point : points) point = to_screen(point);
  return points;
}

Vec2 Projection::to_scene(Vec2 pixel) const { return Vec2{pixel.x - origin.x, origin.y - pixel.y} / zoom; }

Bounds Projection::part() const {
  const auto shares = [&](Vec2 pixel) {
    return Bounds{{0, 0}, {1, 1}}.nearest_to(in_shares(to_scene(pixel)) + Vec2{0.5, 0.5});
  };
  return {shares({room.low.x, room.high.y}), shares({room.high.x, room.low.y})};
}

Bounds Projection::place_of(Bounds shares) const {
  const auto corner = [&](double x, double y) { return to_screen(Vec2{(x - 0.5) * domain.x, (y - 0.5) * domain.y}); };
  return {corner(shares.low.x, shares.high.y), corner(shares.high.x, shares.low.y)};
}

double Projection::round_length(double pixels) const {
  const double most = pixels / zoom;
  const double decade = std::pow(10.0, std::floor(std::log10(most)));
  return decade * (most >= 5 * decade ? 5 : (most >= 2 * decade ? 2 : 1));
}

std::vector<Projection> split_view(Bounds room, Vec2 domain, const Viewpoint& viewpoint, std::size_t runs, double gap) {
  if (runs == 1) return {{room, domain, viewpoint}};
  const Vec2 across{std::round((room.size().x + gap) / 2), 0};
  const Vec2 down{0, std::round((room.size().y + gap) / 2)};
  const Vec2 shift = fit(room.size() - across, domain) >= fit(room.size() - down, domain) ? across : down;
  return {{{room.low, room.high - shift}, domain, viewpoint}, {{room.low + shift, room.high}, domain, viewpoint}};
}

}  // namespace phasor::figure
