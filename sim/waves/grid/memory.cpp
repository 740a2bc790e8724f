#include "sim/waves/grid/memory.h"

#include <fmt/format.h>

#include "sim/core/platform/system.h"
#include "sim/waves/model/tones.h"
#include "sim/waves/monitors/harmonics.h"
#include "sim/waves/solver/stepper.h"

namespace phasor::waves {
namespace {

constexpr double kFieldBytes = 3 * sizeof(float);                   // and as much again on a GPU
constexpr double kMediumBytes = 2 * sizeof(float) + sizeof(Shade);  // typically two planes vary
constexpr double kProbeSampleBytes = 200;                           // as numbers and as a row of text
constexpr double kHarmonicBytes = 300;                              // for a piece of a path at one frequency
constexpr double kAreaBytes = 130;                                  // for a cell at one frequency
constexpr double kHistoryBytes = 20000;                             // for its last samples
constexpr double kFluxBytes = 8;                                    // for each cell, to read the energy
constexpr double kCoupledBytes = 56;                                // and for each cell of a crystal

// What a field with a recipe costs, in bytes or in work.
struct RecipeCost {
  double in_bulk;
  double for_slot;
  double as_site;
  double for_site_slot;
};
constexpr RecipeCost kRecipeBytes{16, 8, 200, 35};
constexpr RecipeCost kRecipeWork{0.1, 0.4, 12, 4};

// Of a material in that many cells, of which that share lies at an edge.
double recipe_cost(const Material& material, const Grid& grid, double cells, double at_edge, RecipeCost cost) {
  const bool is_lossy_tensor = material.anisotropy && material.has_memory(true);
  double sum = 0;
  for (const Component component : kComponents) {
    const bool electric = grid.is_electric(component);
    const auto poles = static_cast<double>((electric ? material.poles : material.mu_poles).size());
    const double slots = 2 * poles + (electric && material.activity.any() ? 5 : 0);
    if (electric && is_lossy_tensor) {
      sum += 2 * (cost.as_site + slots * cost.for_site_slot);
    } else if (slots > 0) {
      sum += std::lerp(cost.in_bulk + slots * cost.for_slot, cost.as_site + slots * cost.for_site_slot, at_edge);
    }
  }
  return cells * sum;
}

double recipes_cost(const Scene& scene, const Grid& grid, RecipeCost cost) {
  const auto all = static_cast<double>(grid.plane_size());
  const Bounds whole = Bounds::about({}, {grid.x.total * grid.x.cell, grid.y.total * grid.y.cell});
  double sum = recipe_cost(scene.background, grid, all, 0, cost);
  double most = sum;
  for (const Object& object : scene.objects) {
    if (object.is_wall() || (!object.material.has_memory() && !object.material.activity.any())) continue;
    const Bounds box = object.shape.bounds();
    const Vec2 inside = whole.nearest_to(box.high) - whole.nearest_to(box.low);
    const double at_edge = std::min(1.0, 6 * scene.domain.cell / object.shape.thickness());
    sum += recipe_cost(object.material, grid, inside.x / grid.x.cell * inside.y / grid.y.cell, at_edge, cost);
    most = std::max(most, recipe_cost(object.material, grid, all, at_edge, cost));
  }
  return std::min(sum, most);
}

double monitor_bytes(const Scene& scene, const Grid& grid, std::size_t probe_samples) {
  double bytes = 0;
  if (scene.has_monitor_that(MonitorTraits::Records::energy)) {
    const bool has_crystal = scene.has_material_that([](const Material& each) { return each.anisotropy.has_value(); });
    bytes += static_cast<double>(grid.plane_size()) * (kFluxBytes + (has_crystal ? kCoupledBytes : 0));
  }
  for (const Monitor& monitor : scene.monitors) {
    if (monitor.traits().has_trace()) {
      bytes += kProbeSampleBytes * std::min(scene.duration / grid.dt, static_cast<double>(probe_samples));
    }
    const std::vector<Vec2> path = monitor.path();
    const auto frequencies = static_cast<double>(monitored_frequencies(scene, monitor).size());
    if (monitor.traits().records == MonitorTraits::Records::area_sums) {
      const Rect area = cells_within(grid, {path[0], path[2]}).within(grid.visible());
      bytes += area.empty() ? 0 : kAreaBytes * frequencies * area.width() * area.height();
    } else {
      bytes += static_cast<double>(split_path(grid, path).size()) * (kHarmonicBytes * frequencies + kHistoryBytes);
    }
  }
  return bytes;
}

// Incoherent sources have a run for each group, and one together. A complex field has two parts.
double runs_of(const Scene& scene) {
  const auto groups = static_cast<double>(coherence_groups(scene).size());
  return (groups > 1 ? groups + 1 : 1) * (scene.domain.has_bloch_edges() ? 2 : 1);
}

}  // namespace

bool needs_reference(const Scene& scene) {
  return std::ranges::any_of(scene.monitors,
                             [](const Monitor& monitor) { return measure_of(monitor) != FluxMonitor::Measure::power; });
}

// A periodic axis is worked with a halo.
double work_per_step(const Scene& scene, const Grid& grid) {
  constexpr double kHalo = 16;
  const double cells = (grid.x.total + (grid.x.periodic() ? 2 * kHalo : 0)) *
                       (grid.y.total + (grid.y.periodic() && !is_narrow_strip(grid) ? kHalo : 0));
  const double repeated = cells / (1.0 * grid.x.total * grid.y.total);
  return runs_of(scene) *
         (cells * (needs_reference(scene) ? 2 : 1) + repeated * recipes_cost(scene, grid, kRecipeWork));
}

Grid affordable_grid(const Processor& processor, const Scene& scene, std::size_t probe_samples) {
  const Grid grid(scene);
  const double cells = static_cast<double>(grid.plane_size()) * (needs_reference(scene) ? 2 : 1) * runs_of(scene);
  const double sites = recipes_cost(scene, grid, kRecipeBytes) * runs_of(scene);
  const double monitors = monitor_bytes(scene, grid, probe_samples) * runs_of(scene);
  const double on_host = cells * 2 * kMediumBytes + sites + monitors;
  const double on_processor =
      cells * (kFieldBytes + kMediumBytes) + (processor.is_cuda() ? cells * kFieldBytes + sites : on_host);
  for (const auto& [needed, available] :
       {std::pair(on_processor, processor.free_memory()), {on_host, free_host_memory()}}) {
    if (needed <= static_cast<double>(available)) continue;
    throw TooLarge(fmt::format(
        "a grid of {} × {} cells with these monitors needs {:.1f} GB of memory, and {:.1f} GB is free; use {}",
        grid.x.visible, grid.y.visible, needed / 1e9, static_cast<double>(available) / 1e9,
        monitors > needed / 2 ? "a shorter domain.duration or fewer frequencies"
                              : "a larger domain.cell or a smaller domain.size"));
  }
  return grid;
}

}  // namespace phasor::waves
