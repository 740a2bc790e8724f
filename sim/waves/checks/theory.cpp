#include "sim/waves/checks/theory.h"

#include <complex>
#include <optional>
#include <vector>

#include "sim/core/constants.h"
#include "sim/core/vec2.h"

namespace phasor::waves {
namespace {

using Arguments = std::span<const Quantity>;

// The reflected share of the power. `s` is for E along the surface, which is Ez.
double fresnel(double n1, double n2, double incidence, bool s) {
  const double cos1 = std::cos(incidence);
  const std::complex<double> cos2 = std::sqrt(std::complex<double>(1 - std::pow(n1 / n2 * std::sin(incidence), 2)));
  return s ? std::norm((n1 * cos1 - n2 * cos2) / (n1 * cos1 + n2 * cos2))
           : std::norm((n2 * cos1 - n1 * cos2) / (n2 * cos1 + n1 * cos2));
}

struct Lens {
  double index;
  double radius;
  double height;

  [[nodiscard]] double thickness() const { return 2 * (radius - std::sqrt(radius * radius - height * height / 4)); }

  // From the middle, for rays near the axis.
  [[nodiscard]] double ray_focus() const {
    const double inside = (index - 1) * thickness() / (index * radius);
    return thickness() / 2 + (1 - inside) * radius / ((index - 1) * (2 - inside));
  }
};

struct Ray {
  Vec2 point;
  Vec2 heading{1, 0};
  double path = 0;  // optical
  double power = 1;
  Vec2 normal{};  // of the last face, forwards

  // Goes on to a face and through it. Returns false if it is wholly reflected.
  bool cross(Vec2 centre, double radius, double before, double after) {
    const bool entering = after > before;
    const double middle = dot(centre - point, heading);
    const double half_chord = std::sqrt(radius * radius - std::pow(phasor::cross(centre - point, heading), 2));
    const double travel = entering ? middle - half_chord : middle + half_chord;
    point = point + heading * travel;
    path += before * travel;
    normal = (point - centre) / (entering ? -radius : radius);
    const double sine = phasor::cross(normal, heading) * before / after;
    if (!(std::abs(sine) < 1)) return false;
    power *= 1 - fresnel(before, after, std::acos(std::min(1.0, dot(normal, heading))), true);
    heading = rotated({std::sqrt(1 - sine * sine), sine}, normal);
    return true;
  }
};

// Rays carry the wave through the glass, and Kirchhoff's integral carries it on from the far face, in Ez. The result
// is the brightest place on the axis, from the middle of the lens.
double diffraction_focus(const Lens& lens, double wavelength, double aperture) {
  constexpr int kRays = 200;
  constexpr int kPlaces = 500;
  const double offset = lens.radius - lens.thickness() / 2;
  std::vector<Ray> rays;
  for (int i = 0; i <= kRays; ++i) {
    Ray ray{.point = {-lens.thickness(), std::min(aperture, lens.height) / 2 * i / kRays}};
    if (!ray.cross({offset, 0}, lens.radius, 1, lens.index) || !ray.cross({-offset, 0}, lens.radius, lens.index, 1))
      break;
    rays.push_back(ray);
  }
  const auto place = [&](int i) {
    return lens.thickness() / 2 + (lens.ray_focus() - lens.thickness() / 2) * (0.3 + 0.8 * i / kPlaces);
  };
  const auto brightness = [&](double x) {
    std::complex<double> field;
    for (std::size_t i = 1; i < rays.size(); ++i) {
      const Ray& ray = rays[i];
      const Vec2 away = Vec2{x, 0} - ray.point;
      const double leaving = dot(ray.normal, ray.heading);
      const double strength = std::sqrt(ray.power * length(ray.point - rays[i - 1].point) / (leaving * length(away)));
      field += strength * (leaving + dot(ray.normal, normalized(away))) *
               std::polar(1.0, kTwoPi * (ray.path + length(away)) / wavelength);
    }
    return std::abs(field);
  };
  // The peak is broad, so a coarse look finds it and finer ones place it.
  int best = -1;
  double brightest = 0;
  const auto look = [&](int from, int to, int step) {
    for (int i = std::max(0, from); i < std::min(to, kPlaces); i += step) {
      const double here = brightness(place(i));
      if (here > brightest) best = i;
      brightest = std::max(brightest, here);
    }
  };
  look(0, kPlaces, 25);
  look(best - 20, best + 21, 5);
  look(best - 4, best + 5, 1);
  return best < 0 ? std::nan("") : place(best);
}

Lens lens_of(Arguments x) { return {x[0].value, x[1].value, x[2].value}; }

}  // namespace

void add_theory_functions(Scope& scope) {
  scope.functions["fresnel_ez"] = {
      3, [](Arguments x) { return Quantity{fresnel(x[0].value, x[1].value, x[2].value * kDegree, true), kNumber}; }};
  scope.functions["fresnel_hz"] = {
      3, [](Arguments x) { return Quantity{fresnel(x[0].value, x[1].value, x[2].value * kDegree, false), kNumber}; }};
  scope.functions["ray_focus"] = {3, [](Arguments x) { return Quantity{lens_of(x).ray_focus(), kLength}; }};
  scope.functions["wave_focus"] = {
      5, [](Arguments x) { return Quantity{diffraction_focus(lens_of(x), x[4].value, x[3].value), kLength}; }};
}

}  // namespace phasor::waves
