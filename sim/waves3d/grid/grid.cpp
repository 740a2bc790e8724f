#include "sim/waves3d/grid/grid.h"

#include <fmt/format.h>

#include "sim/core/errors.h"
#include "sim/core/portable.h"
#include "sim/waves3d/model/advice.h"

namespace phasor::waves3d {
namespace {

// The limit in a vacuum is 1/√3. A wire's own waves, and the small faces where metal cuts a cell, need less.
double courant_number(const Scene& scene) {
  double number = 0.55;
  for (const Object& object : scene.objects) {
    if (!acts_as_metal(object.material, scene)) continue;
    const std::optional<Wire> wire = object.solid.as_wire();
    number = std::min(number, wire && wire->radius < kThinnestRod * scene.cell ? 0.5 : 0.4);
  }
  return std::ranges::any_of(scene.sources, &Source::as<Port>) ? std::min(number, 0.5) : number;
}

double time_step(const Scene& scene, double cell) {
  double epsilon = 1;
  double mu = 1;
  double longest = HUGE_VAL;
  for (const Material* material : scene.materials()) {
    const Vec3 own = material->epsilons();
    const double least = std::min({own.x, own.y, own.z});
    epsilon = std::min(epsilon, least);
    mu = std::min(mu, material->plain.mu);
    // These currents are stepped explicitly, so a step must be short beside their own times.
    const Electrons electrons = material->electrons.value_or(Electrons());
    longest = std::min({longest, 0.15 * least * kVacuumPermittivity / electrons.axial_conductivity,
                        0.5 * std::sqrt(least / electrons.plasma.weight) / kTwoPi});
  }
  const double usual = courant_number(scene) * cell * std::sqrt(epsilon * mu) / kLightSpeed;
  // By halves, so that a slider seldom changes it.
  return usual * std::exp2(std::min(0.0, std::floor(std::log2(longest / usual))));
}

}  // namespace

Grid::Grid(const Scene& scene, bool aligns_rows) : cell(scene.cell) {
  const Vec3 counts = Vec3::of(
      [&](int a) { return scene.is_even_along(a) ? 1 : std::max(1.0, std::round(scene.size[a] / scene.cell)); });
  const bool is_channel =
      std::ranges::any_of(kAxes, [&](int a) { return scene.boundaries[a] != Boundary::absorbing && counts[a] > 1; });
  const int layer = is_channel ? Axis::kChannelLayerCells : Axis::kLayerCells;
  const auto ends = [&](int a) { return scene.boundaries[a] == Boundary::absorbing ? 1 + layer + Axis::kGapCells : 1; };
  const Vec3 totals = Vec3::of([&](int a) { return counts[a] + 2 * ends(a); });
  if (!(totals.x * totals.y * totals.z <= kMostCells) || largest(totals) > 65000) {
    throw InputError(
        fmt::format("the grid would have {:.6g} × {:.6g} × {:.6g} cells, and the limit is 65000 a side and {:.0e} in "
                    "all; use a larger cell or a smaller size",
                    counts.x, counts.y, counts.z, kMostCells));
  }
  for (const int a : kAxes) {
    axes[a] = {scene.boundaries[a], static_cast<int>(counts[a]), ends(a), static_cast<int>(totals[a]), scene.cell};
    if (axes[a].absorbs()) axes[a].layer = layer;
    if (!axes[a].absorbs()) axes[a].cell = scene.size[a] / counts[a];
    axes[a].bloch = kTwoPi * scene.bloch[a];
    cell = std::min(cell, axes[a].cell);
  }
  dt = time_step(scene, cell);
  pitch = round_up(axes[0].total, aligns_rows && axes[0].total >= 4 * kSectorCells ? kSectorCells : 1);
}

}  // namespace phasor::waves3d
