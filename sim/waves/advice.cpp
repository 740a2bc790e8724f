#include "sim/waves/advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/core/constants.h"
#include "sim/core/units.h"

namespace phasor::waves {
namespace {

constexpr double kFewestCellsAcross = 100;

double highest_index(const Scene& scene, double frequency) {
  double index = scene.background.travelling_index(frequency);
  for (const Object& object : scene.objects) index = std::max(index, object.material.travelling_index(frequency));
  return index;
}

// Down to two significant digits.
double rounded_down(double value) {
  const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
  return std::floor(value / unit + 1e-9) * unit;
}

bool is_outside(const Domain& domain, Vec2 point) {
  constexpr double kHalf = 0.5 + 1e-9;
  return (domain.x_boundary != Boundary::periodic && std::abs(point.x) > domain.size.x * kHalf) ||
         (domain.y_boundary != Boundary::periodic && std::abs(point.y) > domain.size.y * kHalf);
}

void warn_about_place(const Scene& scene, const std::string& what, Vec2 point, std::vector<std::string>& found) {
  if (is_outside(scene.domain, point)) {
    found.push_back(what + " is outside the domain; move it in, or enlarge domain.size");
  } else if (scene.material_at(point).kind == Material::Kind::metal) {
    found.push_back(what + " is inside metal, where there is no field; move it out");
  }
}

}  // namespace

std::optional<double> shortest_wavelength(const Scene& scene) {
  std::optional<double> shortest;
  for (const Source& source : scene.sources) {
    const double frequency = source.signal.highest_frequency();
    const double wavelength = kLightSpeed / frequency / highest_index(scene, frequency);
    shortest = std::min(shortest.value_or(wavelength), wavelength);
  }
  return shortest;
}

double reference_period(const Scene& scene) {
  if (scene.sources.empty()) return kUsualCellsPerWavelength * scene.domain.cell / kLightSpeed;
  return 1 / scene.sources.front().signal.frequency;
}

double background_wavelength(const Scene& scene) {
  const double period = reference_period(scene);
  return kLightSpeed * period / scene.background.travelling_index(1 / period);
}

double automatic_cell(const Scene& scene) {
  const Domain& domain = scene.domain;
  double cell = std::max(domain.size.x, domain.size.y) / kFewestCellsAcross;
  if (const auto wavelength = shortest_wavelength(scene)) cell = std::min(cell, *wavelength / kUsualCellsPerWavelength);
  cell = rounded_down(std::min({cell, domain.size.x, domain.size.y}));
  if (domain.x_boundary == Boundary::absorbing && domain.y_boundary == Boundary::absorbing) return cell;
  const double closed = domain.x_boundary == Boundary::absorbing ? domain.size.y : domain.size.x;
  return closed / std::ceil(closed / cell - 1e-9);
}

double crossing_time(const Scene& scene) {
  const double index = highest_index(scene, 1 / reference_period(scene));
  return length(scene.domain.size) * std::max(1.0, index) / kLightSpeed;
}

double automatic_duration(const Scene& scene) {
  double start = 0;
  for (const Source& source : scene.sources) {
    start = std::max(start, 4 / (source.signal.pulsed() ? source.signal.bandwidth : source.signal.frequency));
  }
  return start + 2 * crossing_time(scene);
}

std::vector<double> tones(const Scene& scene) {
  std::vector<double> found;
  for (const Source& source : scene.sources) {
    const double frequency = source.signal.frequency;
    if (std::ranges::none_of(found, [&](double known) { return std::abs(known / frequency - 1) < 1e-9; }))
      found.push_back(frequency);
  }
  if (found.empty()) found.push_back(1 / reference_period(scene));
  return found;
}

bool is_single_tone(const Scene& scene) {
  return tones(scene).size() == 1 && !scene.has_pulse() &&
         std::ranges::count(scene.sources, Source::Type::moving, &Source::type) == 0;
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
    const Vec2 place = source.from != source.to ? (source.from + source.to) / 2 : source.center;
    if (source.type != Source::Type::plane) warn_about_place(scene, fmt::format("source.{}", i), place, found);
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
      warn_about_place(scene, what, monitor.center, found);
    if (monitor.path.size() == 2 && is_outside(scene.domain, (monitor.path[0] + monitor.path[1]) / 2)) {
      warn_about_place(scene, what, (monitor.path[0] + monitor.path[1]) / 2, found);
    }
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
