#include <random>
#include "sim/picture/wave_picture.h"
#include "sim/waves/model/tones.h"
#include "sim/waves/monitors/snapshots.h"

namespace phasor::picture {
namespace {

using waves::kCentre;
using waves::Place;

// At one frequency, the air is displaced by ∇p / ρω². That is made as large as it can be before dots would cross.
std::vector<Vec2> air_dots(const waves::Run& run, double range) {
  constexpr double kDotsToASquareWavelength = 110;
  constexpr double kLargestStrain = 0.75;
  const waves::Grid& grid = run.grid();
  const double wavelength = background_wavelength(run.scene());
  const double area = grid.x.extent() * grid.y.extent() / (wavelength * wavelength);
  const auto count = static_cast<int>(std::clamp(kDotsToASquareWavelength * area, 3000.0, 7000.0));
  std::vector<Vec2> dots;
  std::vector<Place> places;
  // One dot lies somewhere in each square of a lattice. An evener scatter would show as slanting lines.
  const int columns = std::clamp(static_cast<int>(std::sqrt(count * grid.x.extent() / grid.y.extent())), 1, count);
  const int rows = count / columns;
  std::minstd_rand random(1);  // NOLINT(*-random-generator-seed, cert-*): each frame has the same dots
  const auto within = [&](int square) { return square + static_cast<double>(random() % 1000) / 1000; };
  for (int i = 0; i < rows * columns && std::min(grid.x.visible, grid.y.visible) > 1; ++i) {
    const Vec2 share{within(i % columns) / columns, within(i / columns) / rows};
    const Vec2 index{grid.x.first + share.x * (grid.x.visible - 1), grid.y.first + share.y * (grid.y.visible - 1)};
    const Place place{static_cast<int>(index.y), static_cast<int>(index.x)};
    if (run.medium().shades()[grid.offset(place.x, place.y)].metal > 0) continue;
    dots.push_back({grid.x.position(index.x), grid.y.position(index.y)});
    places.insert(places.end(), {place, {place.y, place.x + 1}, {place.y + 1, place.x}});
  }
  const std::vector<float> pressures = waves::Sampler(run.processor(), places).read(run.solver().view());
  const double reach = wavelength / kTwoPi;
  for (std::size_t i = 0; i < dots.size(); ++i) {
    const auto slope = [&](waves::Component face) {
      const Place place = places[3 * i];
      const double lightness =
          run.medium().gain({place.y, place.x, face}) / std::pow(grid.scale(face), 2) * run.scene().domain.slowing;
      return (pressures[3 * i + face] - pressures[3 * i]) / length(grid.across(face)) * lightness;
    };
    const Vec2 strain = Vec2{slope(waves::kXFace), slope(waves::kYFace)} * (reach / range);
    dots[i] = dots[i] + strain * (kLargestStrain * reach / std::max(1.0, length(strain) / 2));
  }
  return dots;
}

std::vector<Matter::Strand> string_strands(const waves::Run& run, double range) {
  const waves::Grid& grid = run.grid();
  const waves::Scene& scene = run.scene();
  const std::vector<float> field = run.solver().read_field(kCentre);
  std::vector<Matter::Strand> strands;
  Vec2 last;
  for (int x = grid.x.first; x < grid.x.first + grid.x.visible; ++x) {
    const Vec2 point{grid.x.position(x), field[grid.offset(x, 0)] / range * grid.y.extent() / 2};
    const double density = scene.material_at({point.x, 0}).mechanics.density;
    const double width = density > 0 ? std::sqrt(density / std::max(1e-30, scene.background.mechanics.density)) : 1;
    if (strands.empty()) last = {-grid.x.extent() / 2, is_node(grid.x.boundary, grid.polarization) ? 0 : point.y};
    if (strands.empty() || strands.back().width != std::clamp(width, 0.3, 4.0))
      strands.push_back({{last}, std::clamp(width, 0.3, 4.0)});
    strands.back().points.push_back(last = point);
  }
  strands.back().points.push_back({grid.x.extent() / 2, is_node(grid.x.boundary, grid.polarization) ? 0 : last.y});
  return strands;
}

}  // namespace

Matter matter_of(const waves::Run& run, const WaveView& view) {
  if (run.grid().wave == waves::Wave::string) return {.strands = string_strands(run, view.range)};
  return {.dots = view.dots ? air_dots(run, view.range) : std::vector<Vec2>()};
}

}  // namespace phasor::picture
