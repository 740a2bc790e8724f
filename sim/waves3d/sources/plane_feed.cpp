#include "sim/waves3d/sources/plane_feed.h"

namespace phasor::waves3d {
namespace {

using When = IncidentLine::When;

Vec3 without_periodic(Vec3 direction, const Scene& scene) {
  return Vec3::of([&](int a) { return scene.boundaries[a] == Boundary::periodic ? 0 : direction[a]; });
}

Complex part_along(const Polarization& polarization, Vec3 way) {
  return {dot(polarization.first, way), dot(polarization.second, way)};
}

}  // namespace

std::optional<std::string> problem_with(const PlaneWave& wave, const waves::Signal& signal, const Scene& scene) {
  if (!scene.background.is_clear())
    return "a plane wave needs a background with one plain index, such as { index = 1.33 }";
  if (without_periodic(wave.direction, scene) == Vec3()) return "a plane wave must come in through an absorbing edge";
  const Vec3 misfit = scene.bloch_for(wave, signal) - scene.bloch;
  for (const int a : kAxes) {
    if (std::abs(std::remainder(misfit[a], 1.0)) > 1e-3)
      return "this wave needs another Bloch phase than the scene has; leave out domain.bloch, and give all plane waves "
             "the same slant along the periodic axes";
    if (scene.boundaries[a] != Boundary::metal) continue;
    if (wave.direction[a] != 0) return "a plane wave must run along metal edges";
    if (std::abs(std::abs(wave.polarization[a]) - 1) > 1e-9)
      return "between metal edges, a plane wave's E must point straight at them";
  }
  return std::nullopt;
}

PlaneFeed::PlaneFeed(const PlaneWave& wave, const waves::Signal& signal, const Scene& scene, const Grid& grid)
    : wave_(wave),
      background_(scene.background.plain),
      inward_(normalized(without_periodic(wave.direction, scene))),
      sideways_(Vec3::of([&](int a) { return kTwoPi * scene.bloch_for(wave, signal)[a] / scene.size[a]; })),
      admittance_(admittance(background_, signal.frequency)),
      half_turn_(kPi * signal.frequency * grid.dt) {
  const Vec3 felt =
      Vec3::of([&](int a) { return 2 * std::sin(sideways_[a] * grid.axes[a].cell / 2) / grid.axes[a].cell; });
  aside_ = normalized(felt);
  lines_.emplace_back(grid, background_, inward_, length(felt), Field::electric);
  if (sideways_ != Vec3()) lines_.emplace_back(grid, background_, inward_, length(felt), Field::magnetic);
  if (!signal.pulsed())
    phase_ = wavenumber(background_, signal.frequency) * dot(wave.direction, inward_) * lines_[0].start();
}

// How far it gets before an object runs out of the picture's sides; infinite if none does.
double PlaneFeed::clear_run(const Scene& scene) const {
  const Bounds3 room = scene.bounds();
  double run = HUGE_VAL;
  for (const Object& object : scene.objects) {
    const Bounds3 box = object.solid.bounds().grown(scene.cell / 2);
    const auto leaves = [&](int a) {
      return scene.boundaries[a] == Boundary::absorbing && (box.low[a] < room.low[a] || box.high[a] > room.high[a]);
    };
    if (object.material == scene.background || std::ranges::none_of(kAxes, leaves)) continue;
    for (unsigned corner = 0; corner < 8; ++corner)
      run = std::min(run, dot(room.nearest_to(box.corner(corner)), inward_));
  }
  return run;
}

// The box lies just outside the picture. It ends where an object runs out through it, since the wave is not plane past
// that.
void PlaneFeed::connect(const Scene& scene, const Medium& medium, Index first, Feeds& feeds) {
  first_ = first;
  const Grid& grid = medium.grid();
  LaunchBox box;
  for (const int a : kAxes) {
    if (!grid.axes[a].absorbs()) continue;
    box.low[a] = grid.axes[a].first - 1;
    box.high[a] = grid.axes[a].first + grid.axes[a].visible + 1;
  }
  const int main = main_axis(inward_);
  const double run = clear_run(scene) + grid.cell / 2;
  const bool is_channel = std::ranges::count_if(grid.axes, &Axis::absorbs) == 1;
  if (is_channel || std::isfinite(run)) {
    const int side = inward_[main] > 0 ? 1 : -1;
    (side > 0 ? box.high : box.low)[main] = side * LaunchBox::kOpen;
  }
  const auto incident = [&](Field field, int part, Vec3 point) {
    const bool is_entry = std::abs(point[main]) > grid.axes[main].extent() / 2 && point[main] * inward_[main] < 0;
    if (!is_entry && dot(point, inward_) > run) return Taps();
    return at(field == Field::electric ? When::before : When::during, part, point);
  };
  launch(medium, box, incident, feeds);
}

Taps PlaneFeed::at(When when, int part, Vec3 point) const {
  using Part = IncidentLine::Part;
  const bool is_magnetic = when == When::during;
  const Polarization magnetic = wave_.polarization.crossed_by(wave_.direction);
  const Complex scale = std::polar(is_magnetic ? admittance_ : 1, phase_ + dot(sideways_, point));
  Taps taps;
  if (lines_.size() == 1) {
    lines_[0].add_taps(taps, first_, when, Part::along, point,
                       scale * (is_magnetic ? magnetic : wave_.polarization)[part]);
    return taps;
  }
  // Each line has one field across the plane of incidence. For the other, H = k × E and E = −k × H.
  const Vec3 across = cross(inward_, aside_);
  for (Index n = 0; n < 2; ++n) {
    const Complex share = scale * part_along(n == 0 ? wave_.polarization : magnetic, across);
    const auto add = [&](Part own, double factor) {
      lines_[n].add_taps(taps, first_ + n * lines_[0].size(), when, own, point, share * factor);
    };
    if (is_magnetic == (n == 1)) {
      add(Part::along, across[part]);
    } else {
      add(Part::along, (is_magnetic ? 1 : -1) * cross(inward_, across)[part]);
      add(Part::sideways, (is_magnetic ? 1 : -1) * cross(aside_, across)[part]);
    }
  }
  return taps;
}

void PlaneFeed::emit(Complex sent, std::span<float> table) {
  const Complex midway = (std::exchange(last_sent_, sent) + sent) / (2 * std::cos(half_turn_));
  for (std::size_t n = 0; n < lines_.size(); ++n)
    lines_[n].step(n == 0 ? sent : midway, table.subspan(first_ + n * lines_[0].size()));
}

}  // namespace phasor::waves3d
