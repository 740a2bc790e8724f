#include "sim/waves/memory.h"

#include <fmt/format.h>

#include "sim/core/errors.h"
#include "sim/core/system.h"
#include "sim/waves/monitors/harmonics.h"

namespace phasor::waves {
namespace {

constexpr double kFieldBytes = 2 * 3 * sizeof(float);
constexpr double kMediumBytes = 2 * sizeof(float) + sizeof(Shade);  // typically two planes vary
constexpr double kSiteBytes = 200;                                  // a dispersive field, in all its tables
constexpr double kPoleBytes = 70;
constexpr double kProbeSampleBytes = 200;  // as numbers and as a row of text
constexpr double kHarmonicBytes = 200;     // for a piece of a path at one frequency

double dispersion_bytes(const Scene& scene, const Grid& grid) {
  const auto all = static_cast<double>(grid.plane_size());
  const auto each = [](const Material& material) {
    return material.poles.empty() ? 0 : kSiteBytes + kPoleBytes * static_cast<double>(material.poles.size());
  };
  double bytes = all * each(scene.background);
  double most = each(scene.background);
  for (const Object& object : scene.objects) {
    const Bounds box = object.shape.bounds();
    bytes += each(object.material) * std::min<double>((box.high.x - box.low.x) / grid.x.cell, grid.x.total) *
             std::min<double>((box.high.y - box.low.y) / grid.y.cell, grid.y.total);
    most = std::max(most, each(object.material));
  }
  return std::min(bytes, all * most) * (grid.polarization == Polarization::ez ? 1 : 2);
}

double monitor_bytes(const Scene& scene, const Grid& grid, std::size_t probe_samples) {
  double bytes = 0;
  for (const Monitor& monitor : scene.monitors) {
    if (monitor.type == Monitor::Type::probe || monitor.type == Monitor::Type::resonances) {
      bytes += kProbeSampleBytes * std::min(scene.duration / grid.dt, static_cast<double>(probe_samples));
    }
    bytes += kHarmonicBytes * static_cast<double>(split_path(grid, monitor.path, false).size() *
                                                  monitored_frequencies(scene, monitor).size());
  }
  return bytes;
}

}  // namespace

bool needs_reference(const Scene& scene) {
  return std::ranges::any_of(scene.monitors,
                             [](const Monitor& monitor) { return monitor.measure != Monitor::Measure::power; });
}

Grid affordable_grid(const Processor& processor, const Scene& scene, std::size_t probe_samples) {
  const Grid grid(scene);
  const double cells = static_cast<double>(grid.plane_size()) * (needs_reference(scene) ? 2 : 1);
  const double sites = dispersion_bytes(scene, grid);
  const double monitors = monitor_bytes(scene, grid, probe_samples);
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
