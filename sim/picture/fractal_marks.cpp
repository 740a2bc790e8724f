#include "sim/picture/fractal_marks.h"

#include <ranges>
#include <utility>

#include "sim/core/constants.h"
#include "sim/fractal/dynamics/inverse.h"
#include "sim/fractal/dynamics/power_map.h"

namespace phasor::picture {
namespace {

using fractal::Complex;

constexpr Colour kLightInk = rgb(0xffffff);
constexpr Colour kDarkInk = rgb(0x0b0d12);
constexpr double kSmallestMarkedHeight = 1e-12;  // marks are placed in double precision

struct MarkView {
  Vec2 center;
  double pixel;
  Size size;
  std::optional<fractal::Sphere> sphere;

  // On the far side of the sphere it is NaN, where nothing is drawn.
  [[nodiscard]] Vec2 place_of(Vec2 point) const {
    const Vec2 offset =
        sphere ? sphere->place_of(point).value_or(Vec2{NAN, NAN}) * size.height : (point - center) / pixel;
    return {size.width / 2.0 + offset.x, size.height / 2.0 - offset.y};
  }
  [[nodiscard]] Vec2 point_at(Vec2 place) const {
    return center + Vec2{place.x - size.width / 2.0, size.height / 2.0 - place.y} * pixel;
  }
  // The width of a fine line.
  [[nodiscard]] double pen() const { return std::max(1.0, size.height / 520.0); }
};

// −logₙ of the potential log|zₖ| / nᵏ, which is 1 less at the next point of an orbit. It stops rising past `deepest`.
double potential_level(const fractal::PowerOrbit& orbit, Complex point, int deepest) {
  fractal::Jet z{point, 0};
  int steps = 0;
  for (; std::norm(z.value) < 1e6; ++steps) {
    if (steps > deepest + 4) return deepest + 2;
    z = orbit.step({z.value, 0}, point);
  }
  return std::min(deepest + 2.0, steps - std::log(std::log(std::abs(z.value))) / std::log(orbit.power));
}

// One square of marching squares. Its corners go round it.
void draw_contours(const std::array<std::pair<Vec2, double>, 4>& corners, int count, double pen, Overlay& overlay) {
  const auto [lowest, highest] = std::ranges::minmax(corners | std::views::values);
  // Lines that crowd into one square would only blot it.
  if (!(highest - lowest < 2)) return;
  for (auto level = static_cast<int>(std::max(1.0, std::ceil(lowest))); level <= std::min(highest, 1.0 * count);
       ++level) {
    std::vector<Vec2> crossings;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const auto [from, before] = corners.at(i);
      const auto [to, after] = corners.at((i + 1) % corners.size());
      if ((before < level) != (after < level))
        crossings.push_back(from + (to - from) * ((level - before) / (after - before)));
    }
    for (std::size_t i = 1; i < crossings.size(); i += 2)
      overlay.line(crossings[i - 1], crossings[i], 0.6 * pen, kLightInk, 0.6F);
  }
}

void draw_equipotentials(const fractal::FractalScene& scene, int count, const MarkView& view, Overlay& overlay) {
  const fractal::PowerOrbit orbit{scene.power(), scene.mandelbrot, fractal::to_complex(scene.c.rounded())};
  const double side = 2.5 * view.pen();
  const auto columns = static_cast<std::size_t>(view.size.width / side) + 2;
  std::vector<std::pair<Vec2, double>> above;
  for (int row = 0; (row - 1) * side < view.size.height; ++row) {
    std::vector<std::pair<Vec2, double>> here;
    for (std::size_t i = 0; i < columns; ++i) {
      const Vec2 place{static_cast<double>(i) * side, row * side};
      here.emplace_back(place, potential_level(orbit, fractal::to_complex(view.point_at(place)), count));
      if (row > 0 && i > 0) draw_contours({above[i - 1], above[i], here[i], here[i - 1]}, count, view.pen(), overlay);
    }
    above = std::move(here);
  }
}

void draw_graticule(const MarkView& view, Overlay& overlay) {
  constexpr int kSegments = 240;
  const auto on_circle = [](int circle, int step) {
    const double angle = kTwoPi * step / kSegments;
    return circle == 0 ? direction(angle) : direction((circle - 1) * kPi / 2) * std::tan(angle / 2);
  };
  for (int circle = 0; circle < 3; ++circle) {
    for (int step = 0; step < kSegments; ++step) {
      overlay.line(view.place_of(on_circle(circle, step)), view.place_of(on_circle(circle, step + 1)), 0.6 * view.pen(),
                   kLightInk, 0.4F);
    }
  }
}

void draw_point(Vec2 place, double radius, bool hollow, Colour ink, double pen, Overlay& overlay) {
  overlay.ring(place, (radius + 1.2) * pen, 0, kDarkInk);
  overlay.ring(place, radius * pen, hollow ? (radius - 1.5) * pen : 0, ink);
}

void draw_rays(const std::vector<fractal::Ray>& rays, const MarkView& view, Overlay& overlay) {
  for (const auto& [width, ink] : {std::pair(2.6, kDarkInk), {1.2, kLightInk}}) {
    for (const fractal::Ray& ray : rays) {
      for (std::size_t i = 0, drawn = 0; i < ray.points.size(); ++i) {
        const Vec2 from = view.place_of(ray.points[drawn]);
        const Vec2 to = view.place_of(i + 1 == ray.points.size() ? ray.lands.value_or(ray.points[i]) : ray.points[i]);
        if (length(to - from) < 2 && i + 1 < ray.points.size()) continue;
        overlay.line(from, to, width * view.pen(), ink);
        drawn = i;
      }
    }
  }
  for (const fractal::Ray& ray : rays) {
    if (ray.lands) draw_point(view.place_of(*ray.lands), 2.4, false, kLightInk, view.pen(), overlay);
  }
}

void draw_cycles(const std::vector<fractal::PeriodicOrbit>& cycles, const MarkView& view, Overlay& overlay) {
  using Kind = fractal::PeriodicOrbit::Kind;
  for (const fractal::PeriodicOrbit& cycle : cycles | std::views::reverse) {
    const std::vector<Vec2>& points = cycle.points;
    for (std::size_t i = 0; i < points.size() && cycle.kind() == Kind::attracting; ++i)
      overlay.line(view.place_of(points[i]), view.place_of(points[(i + 1) % points.size()]), view.pen(), ink_of(cycle));
    const double radius = 2.6 + 3.0 / static_cast<double>(points.size());
    for (const Vec2 point : points)
      draw_point(view.place_of(point), radius, cycle.kind() == Kind::repelling, ink_of(cycle), view.pen(), overlay);
  }
}

// Where the orbit of a real c's start ends up: its real parts, or nothing if it escapes.
std::vector<double> attractor_at(const fractal::FractalScene& scene, double c, int count) {
  constexpr int kSettling = 600;
  const bool quick = !scene.formula;
  Vec2 z = quick ? Vec2{} : scene.formula->first({c, 0});
  std::vector<double> values;
  for (int n = 0; n < kSettling + count; ++n) {
    z = quick ? Vec2{z.x * z.x + c, 0} : scene.formula->next(z, {c, 0});
    if (!(length(z) <= scene.escape_radius)) return {};
    if (n >= kSettling) values.push_back(z.x);
  }
  return values;
}

// It fills the foot of the picture, with each column under its own c.
void draw_bifurcation(const fractal::FractalScene& scene, const MarkView& view, Overlay& overlay) {
  const int top = view.size.height * 5 / 8;
  const double room = view.size.height - top;
  std::vector<std::vector<double>> columns;
  std::vector<double> extremes;
  for (int x = 0; x < view.size.width; ++x) {
    const auto& values =
        columns.emplace_back(attractor_at(scene, view.point_at({x + 0.5, 0}).x, static_cast<int>(room)));
    if (!values.empty()) extremes.insert(extremes.end(), {std::ranges::min(values), std::ranges::max(values)});
  }
  const double axis = view.place_of({}).y;
  overlay.line({0, axis}, {1.0 * view.size.width, axis}, 0.6 * view.pen(), kLightInk, 0.6F);
  overlay.cover_rows(top, kDarkInk);
  overlay.line({0, 1.0 * top}, {1.0 * view.size.width, 1.0 * top}, 1, kLightInk, 0.3F);
  if (extremes.empty()) return;
  // A stray column, on its way to escape, must not set the scale.
  std::ranges::sort(extremes);
  const double low = extremes[extremes.size() / 200];
  const double high = std::max(extremes[extremes.size() - 1 - extremes.size() / 200], low + 1e-12);
  for (int x = 0; x < view.size.width; ++x) {
    for (const double value : columns[x]) {
      const double y = top + room * (0.05 + 0.9 * (high - value) / (high - low));
      if (y > top) overlay.dot({x + 0.5, y}, kLightInk, 0.3F);
    }
  }
}

}  // namespace

Colour ink_of(const fractal::PeriodicOrbit& cycle) {
  return std::array{rgb(0x5fe39a), rgb(0xffd75e), rgb(0xff8fa3)}.at(static_cast<std::size_t>(cycle.kind()));
}

void MarkPainter::work_out(const fractal::FractalScene& scene, const Marks& marks, double pixel) {
  const bool same_map =
      scene_ && scene_->mandelbrot == scene.mandelbrot && scene_->c == scene.c && scene_->formula == scene.formula;
  std::vector<fractal::Ray> before = std::exchange(rays_, {});
  for (const fractal::Angle angle : marks.rays) {
    const auto known = same_map ? std::ranges::find(before, angle, &fractal::Ray::angle) : before.end();
    rays_.push_back(known != before.end() ? *known : trace_ray(scene, angle));
  }
  if (!same_map || marks.cycles != marks_.cycles) cycles_ = periodic_orbits(scene, scene.mandelbrot ? 0 : marks.cycles);
  const double spacing =
      marks.inverse && !scene.mandelbrot ? std::exp2(std::floor(std::log2(std::max(pixel, 1e-3)))) : 0;
  if (!same_map || spacing != preimage_spacing_)
    preimages_ = spacing > 0 ? inverse_iteration(scene, spacing) : std::vector<Vec2>();
  preimage_spacing_ = spacing;
}

bool MarkPainter::draw(const fractal::FractalScene& scene, const Marks& marks, Size size) {
  if (scene == scene_ && marks == marks_ && size == overlay_.size()) return false;
  const MarkView view{scene.center.rounded(), scene.height.rounded() / size.height, size, scene.sphere};
  work_out(scene, marks, view.pixel);
  scene_ = scene;
  marks_ = marks;
  overlay_.clear(size);
  if (scene.height < kSmallestMarkedHeight && !scene.sphere) return true;
  if (marks.graticule && scene.sphere) draw_graticule(view, overlay_);
  if (marks.equipotentials > 0 && scene.power() > 0 && !scene.sphere)
    draw_equipotentials(scene, marks.equipotentials, view, overlay_);
  for (const Vec2 point : preimages_) overlay_.ring(view.place_of(point), 0.5 * view.pen(), 0, kLightInk);
  draw_rays(rays_, view, overlay_);
  draw_cycles(cycles_, view, overlay_);
  if (marks.bifurcation && scene.mandelbrot && !scene.sphere) draw_bifurcation(scene, view, overlay_);
  return true;
}

}  // namespace phasor::picture
