#include "sim/waves/grid/resolution/cells.h"

#include <fmt/format.h>

#include "sim/waves/grid/memory.h"
#include "sim/waves/grid/resolution/needs.h"
#include "sim/waves/grid/surfaces/conductors.h"

namespace phasor::waves {
namespace {

using Coordinate = double Vec2::*;

constexpr double kFewestCellsAcross = 100;
constexpr double kEmptyCellsAcross = 640;
constexpr double kCellsAlongString = 300;  // which cost next to nothing
constexpr double kRowsOfString = 4;
constexpr double kTolerated = 3;  // times the cell that is needed

// By the waves alone.
double wave_cell(const Scene& scene) {
  const Vec2 size = scene.domain.size;
  const std::optional<double> wavelength = shortest_wavelength(scene);
  if (scene.domain.wave == Wave::string)
    return std::min(size.x / kCellsAlongString, wavelength.value_or(HUGE_VAL) / (3 * kUsualCellsPerWavelength));
  const double across = std::max(size.x, size.y) / (wavelength ? kFewestCellsAcross : kEmptyCellsAcross);
  return std::min({across, wavelength.value_or(HUGE_VAL) / kUsualCellsPerWavelength, size.x, size.y});
}

// By the waves in the background.
double open_cell(const Scene& scene) {
  return shortest_wavelength({.domain = scene.domain,
                              .background = scene.background,
                              .sources = scene.sources,
                              .highest_harmonic = scene.highest_harmonic})
             .value_or(0) /
         kUsualCellsPerWavelength;
}

bool is_periodic(const Domain& domain, Coordinate axis) {
  return (axis == &Vec2::x ? domain.x_boundary : domain.y_boundary) == Boundary::periodic;
}

// True of plane waves that cross layers, all of which run the whole length of that axis.
bool is_constant_along(const Scene& scene, Coordinate axis) {
  const Domain& domain = scene.domain;
  const bool periodic = is_periodic(domain, axis);
  const double half = domain.size.*axis / 2 * (1 - 1e-9);
  const auto crosses = [&](const Source& source) {
    const auto* wave = source.as<PlaneWave>();
    return wave && wave->inset == 0 && std::abs(wave->heading.*axis) < 0.999;
  };
  const auto is_layer = [&](const Object& object) {
    if (!object.shape.is_upright_rectangle() || object.material.varies()) return false;
    const Bounds box = object.shape.bounds();
    return (box.low.*axis <= -half && box.high.*axis >= half) ||
           (periodic && box.size().*axis >= 2 * half && box.low.*axis <= 0 && box.high.*axis >= 0);
  };
  return !scene.objects.empty() && !scene.sources.empty() && !scene.background.varies() &&
         std::ranges::all_of(scene.sources, crosses) && std::ranges::all_of(scene.objects, is_layer) &&
         !scene.has_far_monitor() && !scene.has_monitor_that(MonitorTraits::Records::survey) &&
         !scene.has_material_that([](const Material& each) { return each.anisotropy.has_value(); });
}

double sine_along(const Source& wave, Coordinate axis) {
  return wave.as<PlaneWave>() ? std::abs(wave.as<PlaneWave>()->heading.*axis) : 0;
}

double wavenumber_along(const Scene& scene, const Source& source, Coordinate axis, double frequency) {
  return kTwoPi * frequency / scene.domain.speed * scene.background.travelling_index(frequency) *
         sine_along(source, axis);
}

// That of the first wave that slants.
double exact_wavenumber(const Scene& scene, Coordinate axis) {
  for (const Source& source : scene.sources) {
    if (sine_along(source, axis) > 1e-9) return wavenumber_along(scene, source, axis, source.signal.frequency);
  }
  return 0;
}

// Along such layers a cell need only follow a slanted wave. Its error there tilts the wave, most of all near grazing.
// That is made up for at one frequency of each wave, or at only one of them all along a periodic axis.
double longest_cell(const Scene& scene, Coordinate axis) {
  double longest = HUGE_VAL;
  for (const Source& source : scene.sources) {
    const double sine = sine_along(source, axis);
    const double exact = is_periodic(scene.domain, axis)
                             ? exact_wavenumber(scene, axis)
                             : wavenumber_along(scene, source, axis, source.signal.frequency);
    const double k = wavenumber_along(scene, source, axis, source.signal.highest_frequency());
    const double miss = std::sqrt(std::abs(k * k - exact * exact));
    if (sine > 1e-9 && miss > 0) longest = std::min(longest, 0.15 * std::sqrt(1 - sine * sine) / (miss * sine));
  }
  return longest;
}

void stretch_cells(Scene& scene, double cell, double finer) {
  scene.domain.stretch = {1, 1};
  scene.domain.slant = {};
  if (scene.domain.wave == Wave::string) {
    scene.domain.stretch.y = scene.domain.size.y / kRowsOfString / scene.domain.cell;
    return;
  }
  for (const Coordinate axis : {&Vec2::y, &Vec2::x}) {
    if (scene.cell_is_given || !is_constant_along(scene, axis)) continue;
    if (is_periodic(scene.domain, axis)) scene.domain.slant.*axis = exact_wavenumber(scene, axis);
    const double size = scene.domain.size.*axis;
    const double longest = std::min({open_cell(scene), size / 4, longest_cell(scene, axis) / finer});
    const double stretch = size / std::ceil(size / longest) / cell;
    // Cells stay square while the waves alone set their size.
    if (stretch > 1.25 && cell < 0.8 * wave_cell(scene)) scene.domain.stretch.*axis = stretch;
    return;
  }
}

// About how many updates of a plain cell a run takes, if nothing rings.
double usual_work(const Scene& scene) {
  const Grid grid(scene);
  return work_per_step(scene, grid) * (sending_time(scene) + 2.5 * longest_delay(scene)) / grid.dt;
}

// The finest cell, from `wanted` up to `coarsest`, whose run costs no more than that.
double affordable(Scene scene, double wanted, double coarsest, double work) {
  const ConductorModels models(scene);
  for (Object& object : scene.objects)
    object.conductor = models.model_of(object, coarsest) ? std::optional(Conductor()) : std::nullopt;
  wanted = std::max(wanted, coarsest / 1000);
  while (wanted < coarsest) {
    scene.domain.cell = wanted;
    stretch_cells(scene, wanted, 1);
    const Vec2 side = scene.domain.stretch * wanted;
    const Vec2 cells{scene.domain.size.x / side.x, scene.domain.size.y / side.y};
    if (cells.x * cells.y <= kMostChosenCells && std::max(cells.x, cells.y) < Grid::kLongestSide / 2.0 &&
        usual_work(scene) <= work)
      return wanted;
    wanted *= 1.1;
  }
  return coarsest;
}

std::string too_coarse(const Scene& scene, const Need& need) {
  return fmt::format("cells of {} are too coarse for {}", format_quantity(scene.domain.cell, kLength, 3), need.what);
}

}  // namespace

double rounded_down(double value) {
  const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
  return std::floor(value / unit + 1e-9) * unit;
}

double automatic_cell(const Scene& scene) {
  const Domain& domain = scene.domain;
  double cell = wave_cell(scene);
  if (domain.wave != Wave::string && std::max(domain.size.x, domain.size.y) / cell < Grid::kLongestSide / 2.0) {
    // A finer cell may be too fine for the model of a wire, which then needs one finer still.
    for (int round = 0; round < 2; ++round) {
      const Need need = finest_need(scene, cell);
      const double finer = need.cell < cell ? affordable(scene, need.cell, cell, kMostChosenWork) : cell;
      // Slow cells that would still be far too coarse are no use.
      if (finer < (need.decisive && scene.has_converging_monitor() ? 1 : 2) * kTolerated * need.cell) cell = finer;
    }
    if (scene.has_converging_monitor()) cell = affordable(scene, cell_for_phase(scene), cell, kCheapWork);
  }
  cell = rounded_down(cell);
  if (domain.x_boundary == Boundary::absorbing &&
      (domain.y_boundary == Boundary::absorbing || domain.wave == Wave::string))
    return cell;
  const double closed = domain.x_boundary == Boundary::absorbing ? domain.size.y : domain.size.x;
  return closed / std::ceil(closed / cell - 1e-9);
}

void lay_cells(Scene& scene, double cell) {
  scene.domain.cell = cell / scene.detail;
  stretch_cells(scene, cell, 1);
  model_conductors(scene);
  scene.unresolved.clear();
  if (scene.cell_is_given || scene.detail > 1 || !scene.has_converging_monitor()) return;
  if (const Need need = finest_need(scene, cell); need.decisive && cell > kTolerated * need.cell) {
    scene.unresolved = fmt::format(
        "{}, and finer ones would take too long unasked, so there are no readings; make the domain smaller, use "
        "\"metal\" for a perfect conductor, or set domain.cell to {} and wait",
        too_coarse(scene, need), format_quantity(rounded_down(need.cell), kLength));
  }
}

Scene with_detail(Scene scene, double detail) {
  scene.domain.cell *= scene.detail / detail;
  scene.detail = detail;
  if (scene.domain.wave == Wave::string) stretch_cells(scene, scene.domain.cell, 1);
  model_conductors(scene);
  return scene;
}

Scene with_finer_cells(Scene scene, double factor) {
  const double cell = scene.plain_cell();
  double finer = factor;
  for (const Coordinate axis : {&Vec2::x, &Vec2::y}) {
    const double longest = longest_cell(scene, axis);
    if (std::isfinite(longest) && is_constant_along(scene, axis))
      finer *= longest / (cell * scene.domain.stretch.*axis);
  }
  scene.domain.cell /= factor;
  stretch_cells(scene, cell / factor, finer);
  model_conductors(scene);
  return scene;
}

std::optional<std::string> coarseness(const Scene& scene) {
  if (!scene.unresolved.empty()) return scene.unresolved;
  const double cell = scene.domain.cell;
  const auto wavelength = shortest_wavelength(scene);
  if (wavelength && *wavelength / cell < kFewestCellsPerWavelength * (1 - 1e-9)) {
    return fmt::format(
        "the shortest wavelength, {} in the densest material, has only {:.1f} cells; set domain.cell to {} or less ({} "
        "is better)",
        format_quantity(*wavelength, kLength, 3), *wavelength / cell,
        format_quantity(rounded_down(*wavelength / kFewestCellsPerWavelength), kLength),
        format_quantity(rounded_down(*wavelength / kUsualCellsPerWavelength), kLength));
  }
  const Need need = finest_need(scene, cell);
  if (cell <= kTolerated * need.cell) return std::nullopt;
  return fmt::format("{}; set domain.cell to {} or less", too_coarse(scene, need),
                     format_quantity(rounded_down(need.cell), kLength));
}

}  // namespace phasor::waves
