#include "sim/waves/grid/memory.h"

#include <fmt/format.h>

#include "sim/core/platform/system.h"
#include "sim/waves/model/tones.h"
#include "sim/waves/monitors/harmonics.h"
#include "sim/waves/solver/stepper.h"

namespace phasor::waves {
namespace {

constexpr double kFieldBytes = 2 * 3 * sizeof(float);
constexpr double kMediumBytes = 2 * sizeof(float) + sizeof(Shade);  // typically two planes vary
constexpr double kSiteBytes = 200;                                  // a dispersive field, in all its tables
constexpr double kPoleBytes = 70;
constexpr double kProbeSampleBytes = 200;  // as numbers and as a row of text
constexpr double kHarmonicBytes = 300;     // for a piece of a path at one frequency
constexpr double kAreaBytes = 130;         // for a cell at one frequency
constexpr double kHistoryBytes = 20000;    // for its last samples

// The sum over the dispersive fields of so much each, and so much for each pole.
double dispersion_cost(const Scene& scene, const Grid& grid, double for_site, double for_pole) {
  const auto all = static_cast<double>(grid.plane_size());
  const auto each = [&](const Material& material) {
    return material.poles.empty() ? 0 : for_site + for_pole * static_cast<double>(material.poles.size());
  };
  const Bounds whole = Bounds::about({}, {grid.x.total * grid.x.cell, grid.y.total * grid.y.cell});
  double cost = all * each(scene.background);
  double most = each(scene.background);
  for (const Object& object : scene.objects) {
    if (object.is_wall() || object.material.poles.empty()) continue;
    const Bounds box = object.shape.bounds();
    const Vec2 inside = whole.nearest_to(box.high) - whole.nearest_to(box.low);
    cost += each(object.material) * inside.x / grid.x.cell * inside.y / grid.y.cell;
    most = std::max(most, each(object.material));
  }
  return std::min(cost, all * most) * (grid.polarization == Polarization::ez ? 1 : 2);
}

double monitor_bytes(const Scene& scene, const Grid& grid, std::size_t probe_samples) {
  double bytes = 0;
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

// Incoherent sources have a run for each group, and one together.
double runs_of(const Scene& scene) {
  const auto groups = static_cast<double>(coherence_groups(scene).size());
  return groups > 1 ? groups + 1 : 1;
}

}  // namespace

bool needs_reference(const Scene& scene) {
  return std::ranges::any_of(scene.monitors,
                             [](const Monitor& monitor) { return measure_of(monitor) != FluxMonitor::Measure::power; });
}

// A periodic axis is worked with a halo.
double work_per_step(const Scene& scene, const Grid& grid) {
  constexpr double kHalo = 16;
  constexpr double kSiteWork = 12;
  constexpr double kPoleWork = 8;
  const double cells = (grid.x.total + (grid.x.periodic() ? 2 * kHalo : 0)) *
                       (grid.y.total + (grid.y.periodic() && !is_narrow_strip(grid) ? kHalo : 0));
  const double repeated = cells / (1.0 * grid.x.total * grid.y.total);
  return runs_of(scene) *
         (cells * (needs_reference(scene) ? 2 : 1) + repeated * dispersion_cost(scene, grid, kSiteWork, kPoleWork));
}

Grid affordable_grid(const Processor& processor, const Scene& scene, std::size_t probe_samples) {
  const Grid grid(scene);
  const double cells = static_cast<double>(grid.plane_size()) * (needs_reference(scene) ? 2 : 1) * runs_of(scene);
  const double sites = dispersion_cost(scene, grid, kSiteBytes, kPoleBytes) * runs_of(scene);
  const double monitors = monitor_bytes(scene, grid, probe_samples) * runs_of(scene);
  const double on_host = cells * 2 * kMediumBytes + sites + monitors;
  const double on_processor = cells * (kFieldBytes + kMediumBytes) + (processor.is_cuda() ? sites / 2 : on_host);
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
