#include <array>
#include <complex>
#include <vector>

#include "sim/core/constants.h"
#include "sim/waves/theory/theory.h"

namespace phasor::waves {
namespace {

struct LightRay {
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
    power *= 1 - reflectance(std::to_array<Layer>({{before}, {after}}), 1,
                             std::acos(std::min(1.0, dot(normal, heading))), true);
    heading = rotated({std::sqrt(1 - sine * sine), sine}, normal);
    return true;
  }
};

}  // namespace

double ThickLens::ray_focus() const {
  const double inside = (index - 1) * thickness() / (index * radius);
  return thickness() / 2 + (1 - inside) * radius / ((index - 1) * (2 - inside));
}

// Rays carry the wave through the glass, and Kirchhoff's integral carries it on from the far face.
double ThickLens::wave_focus(double aperture, double wavelength) const {
  constexpr int kRays = 200;
  constexpr int kPlaces = 500;
  const double offset = radius - thickness() / 2;
  std::vector<LightRay> rays;
  for (int i = 0; i <= kRays; ++i) {
    LightRay ray{.point = {-thickness(), std::min(aperture, height) / 2 * i / kRays}};
    if (!ray.cross({offset, 0}, radius, 1, index) || !ray.cross({-offset, 0}, radius, index, 1)) break;
    rays.push_back(ray);
  }
  const auto place = [&](int i) {
    return thickness() / 2 + (ray_focus() - thickness() / 2) * (0.3 + 0.8 * i / kPlaces);
  };
  const auto brightness = [&](double x) {
    std::complex<double> field;
    for (std::size_t i = 1; i < rays.size(); ++i) {
      const LightRay& ray = rays[i];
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

}  // namespace phasor::waves
