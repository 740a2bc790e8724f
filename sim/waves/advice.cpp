#include "sim/waves/advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/core/units.h"
#include "sim/waves/stencil.h"

namespace phasor::waves {
namespace {

constexpr double kFewestCellsAcross = 100;
constexpr double kRampPeriods = 4;  // until a continuous wave has its strength
constexpr double kHalf = 0.5 + 1e-9;

// Down to two significant digits.
double rounded_down(double value) {
  const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
  return std::floor(value / unit + 1e-9) * unit;
}

bool is_outside(const Domain& domain, Vec2 point) {
  return (domain.x_boundary != Boundary::periodic && std::abs(point.x) > domain.size.x * kHalf) ||
         (domain.y_boundary != Boundary::periodic && std::abs(point.y) > domain.size.y * kHalf);
}

// Of a line, or of a point if its ends are the same.
void warn_about_place(const Scene& scene, const std::string& what, Vec2 from, Vec2 to,
                      std::vector<std::string>& found) {
  const Vec2 middle = (from + to) / 2;
  const Vec2 shift = scene.domain.wrapped(middle) - middle;
  const Span inside = clip_segment(from + shift, to + shift, scene.domain.size * kHalf);
  if (inside.from > inside.to)
    return found.push_back(what + " is outside the domain; move it in, or enlarge domain.size");
  const auto in_metal = [&](double share) {
    return scene.material_at(from + (to - from) * std::lerp(inside.from, inside.to, share)).kind ==
           Material::Kind::metal;
  };
  if (std::ranges::all_of(std::array{0.5, 0.0, 0.25, 0.75, 1.0}, in_metal))
    found.push_back(what + " is inside metal, where there is no field; move it out");
}

}  // namespace

double automatic_cell(const Scene& scene) {
  const Domain& domain = scene.domain;
  double cell = std::max(domain.size.x, domain.size.y) / kFewestCellsAcross;
  if (const auto wavelength = shortest_wavelength(scene)) cell = std::min(cell, *wavelength / kUsualCellsPerWavelength);
  cell = rounded_down(std::min({cell, domain.size.x, domain.size.y}));
  if (domain.x_boundary == Boundary::absorbing && domain.y_boundary == Boundary::absorbing) return cell;
  const double closed = domain.x_boundary == Boundary::absorbing ? domain.size.y : domain.size.x;
  return closed / std::ceil(closed / cell - 1e-9);
}

double automatic_duration(const Scene& scene) {
  double start = 0;
  for (const Source& source : scene.sending()) {
    const Signal& signal = source.signal;
    start = std::max(start, signal.pulsed() ? kPulseEnd / signal.bandwidth : kRampPeriods / signal.frequency);
  }
  return start + 2 * crossing_time(scene);
}

std::vector<std::string> warnings(const Scene& scene) {
  std::vector<std::string> found;
  const auto wavelength = shortest_wavelength(scene);
  if (wavelength && *wavelength / scene.domain.cell < kFewestCellsPerWavelength * (1 - 1e-9)) {
    found.push_back(
        fmt::format("the shortest wavelength, {} in the densest material, has only {:.1f} cells; set domain.cell "
                    "to {} or less ({} is better)",
                    format_quantity(*wavelength, kLength, 3), *wavelength / scene.domain.cell,
                    format_quantity(rounded_down(*wavelength / kFewestCellsPerWavelength), kLength),
                    format_quantity(rounded_down(*wavelength / kUsualCellsPerWavelength), kLength)));
  }
  for (std::size_t i = 0; i < scene.sources.size(); ++i) {
    const Source& source = scene.sources[i];
    if (!source.enabled) continue;
    const auto [from, to] =
        source.from != source.to ? std::pair(source.from, source.to) : std::pair(source.center, source.center);
    if (source.type != Source::Type::plane) warn_about_place(scene, fmt::format("source.{}", i), from, to, found);
    if (source.type == Source::Type::plane && !scene.background.is_clear()) {
      found.push_back(fmt::format(
          "source.{} starts in a lossy, dispersive or graded background, so its amplitude is only approximate; "
          "for an exact one, make that material an object in a clear background",
          i));
    }
  }
  for (const Monitor& monitor : scene.monitors) {
    const std::string what = "monitor '" + monitor.name + "'";
    if (monitor.type == Monitor::Type::probe || monitor.type == Monitor::Type::resonances)
      warn_about_place(scene, what, monitor.center, monitor.center, found);
    if (monitor.path.size() == 2) warn_about_place(scene, what, monitor.path[0], monitor.path[1], found);
    if (monitor.path.size() > 2 &&
        std::ranges::any_of(monitor.path, [&](Vec2 corner) { return is_outside(scene.domain, corner); })) {
      found.push_back(what +
                      " has part of its box outside the domain, so its pattern will be wrong; move it in or shrink it");
    }
    if (!scene.has_pulse() && (monitor.type == Monitor::Type::resonances || monitor.band.count > 1)) {
      found.push_back(what +
                      " looks at a band of frequencies, but no source has one; set a source's waveform to \"pulse\"");
    }
  }
  return found;
}

}  // namespace phasor::waves
