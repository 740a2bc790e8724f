#include "sim/waves/model/advice.h"

#include <fmt/format.h>

#include <array>

#include "sim/waves/grid/resolution/cells.h"
#include "sim/waves/grid/stencil.h"
#include "sim/waves/sources/plane_wave.h"

namespace phasor::waves {
namespace {

constexpr double kHalf = 0.5 + 1e-9;

bool is_outside(const Domain& domain, Vec2 point) {
  return (domain.x_boundary != Boundary::periodic && std::abs(point.x) > domain.size.x * kHalf) ||
         (domain.y_boundary != Boundary::periodic && std::abs(point.y) > domain.size.y * kHalf);
}

// Of a line, or of a point if its ends are the same.
void warn_about_place(const Scene& scene, const std::string& what, Vec2 from, Vec2 to,
                      std::vector<std::string>& found) {
  const Vec2 middle = (from + to) / 2;
  const Vec2 shift = scene.domain.wrapped(middle) - middle;
  const bool moved =
      std::abs(middle.x) > scene.domain.size.x * kHalf || std::abs(middle.y) > scene.domain.size.y * kHalf;
  if (moved && shift != Vec2{} && scene.domain.has_bloch_edges())
    return found.push_back(what + " is past a Bloch edge, so it lacks the phase of that period; move it in");
  const Span inside = clip_segment(from + shift, to + shift, scene.domain.size * kHalf);
  if (inside.from > inside.to)
    return found.push_back(what + " is outside the domain; move it in, or enlarge domain.size");
  const auto in_metal = [&](double share) {
    return scene.material_at(from + (to - from) * std::lerp(inside.from, inside.to, share)).kind ==
           Material::Kind::metal;
  };
  if (std::ranges::all_of(std::array{0.5, 0.0, 0.25, 0.75, 1.0}, in_metal))
    found.push_back(
        fmt::format("{} is inside {}, where there is no field; move it out", what, terms_of(scene.domain.wave).wall));
}

// Layers, which run from edge to edge, are taken into account.
bool leaves_out_an_object(const Scene& scene, Bounds box) {
  const Bounds seen = Bounds::about({}, scene.domain.size);
  return std::ranges::any_of(scene.objects, [&](const Object& object) {
    const Bounds all = object.shape.bounds();
    const Vec2 inside = seen.nearest_to(all.high) - seen.nearest_to(all.low);
    const Vec2 enclosed = box.nearest_to(all.high) - box.nearest_to(all.low);
    return std::min(inside.x, inside.y) > 0 && inside.x < seen.size().x && inside.y < seen.size().y &&
           std::min(enclosed.x, enclosed.y) == 0;
  });
}

}  // namespace

// Sound is listened to, so its beats must have time to come.
double automatic_duration(const Scene& scene) {
  constexpr double kLongestBeat = 2;  // seconds
  const double beat = scene.domain.wave == Wave::sound ? std::min(kLongestBeat, beat_period(scene)) : 0;
  return sending_time(scene) + 2 * crossing_time(scene) + 3 * beat;
}

std::vector<std::string> warnings(const Scene& scene) {
  std::vector<std::string> found;
  if (const std::optional<std::string> coarse = coarseness(scene)) found.push_back(*coarse);
  if (scene.domain.wave == Wave::water && (scene.has_pulse() || scene.has_moving_source() || tones(scene).size() > 1)) {
    found.push_back(fmt::format(
        "on real water each frequency has a speed of its own, so a pulse spreads out; that dispersion is left out, and "
        "all waves here have the speed of {}",
        format_quantity(1 / reference_period(scene), kFrequency)));
  }
  for (std::size_t i = 0; i < scene.sources.size(); ++i) {
    const Source& source = scene.sources[i];
    if (!source.enabled) continue;
    if (const std::vector<Vec2> path = source.path(); !path.empty())
      warn_about_place(scene, fmt::format("source.{}", i), path.front(), path.back(), found);
    if (const auto flaw = source.as<PlaneWave>() ? source.as<PlaneWave>()->flaw(scene, source.signal) : std::nullopt)
      found.push_back(fmt::format("source.{} {}", i, *flaw));
  }
  for (const Monitor& monitor : scene.monitors) {
    const std::string what = "monitor '" + monitor.name + "'";
    const std::vector<Vec2> path = monitor.path();
    const bool far_box = path.size() > 2 && monitor.traits().reach == MonitorTraits::Reach::far;
    if (!path.empty() && !far_box) warn_about_place(scene, what, path.front(), path[path.size() / 2], found);
    if (far_box && std::ranges::any_of(path, [&](Vec2 corner) { return is_outside(scene.domain, corner); })) {
      found.push_back(what +
                      " has part of its box outside the domain, so its pattern will be wrong; move it in or shrink it");
    }
    if (far_box && leaves_out_an_object(scene, {path[0], path[2]}))
      found.push_back(what + " leaves out what the objects outside its box scatter; enlarge the box to take them in");
    const bool needs_band = monitor.band.count > 1 && !monitor.as<BandsMonitor>() && scene.made_tones.empty();
    if (!scene.has_pulse() && (monitor.traits().records == MonitorTraits::Records::ringing || needs_band)) {
      found.push_back(what +
                      " looks at a band of frequencies, but no source has one; set a source's waveform to \"pulse\"");
    }
  }
  return found;
}

}  // namespace phasor::waves
