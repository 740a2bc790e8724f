#include <fmt/format.h>

#include "app/cli/bench_cases.h"
#include "app/document/edits.h"
#include "app/document/setup.h"
#include "app/io/toml.h"

namespace phasor::cli {
namespace {

constexpr picture::Size kUltraHd{3840, 2160};

}  // namespace

std::vector<Comparison> compare_huge_grid(Processor& gpu) {
  constexpr picture::Size kHuge{16384, 16384};
  constexpr double kBytesNeeded = 12e9;
  if (static_cast<double>(gpu.free_memory()) < kBytesNeeded) return {};
  const auto bytes_a_cell = [&](picture::Size cells) {
    const std::size_t before = gpu.free_memory();
    const waves::Run run(gpu, resolve(glass_scene(cells)).waves()->scene);
    return static_cast<double>(before - gpu.free_memory()) / static_cast<double>(cells.pixels());
  };
  const double usual = gigacells_per_second(gpu, glass_scene(kUltraHd));
  const double huge = gigacells_per_second(gpu, glass_scene(kHuge));
  const double usual_bytes = bytes_a_cell(kUltraHd);
  const double bytes = bytes_a_cell(kHuge);
  return {{"waves 16384x16384 Ez", "Gcell/s", huge, "3840x2160", usual, huge / usual},
          {"its memory", "B/cell", bytes, "3840x2160", usual_bytes, usual_bytes / bytes}};
}

Comparison compare_threads(Processor& cpu) {
  const double all = gigacells_per_second(cpu, glass_scene(kUltraHd));
  const double one = gigacells_per_second(*make_cpu_processor(1), glass_scene(kUltraHd));
  return {
      fmt::format("waves 3840x2160, {} threads", cpu.threads().size()), "Gcell/s", all, "one thread", one, all / one};
}

std::vector<Comparison> compare_tenfold(Processor& processor) {
  const auto milliseconds = [&](picture::Size cells, int rods, int steps) {
    document::Document scene = glass_scene(cells);
    for (int rod = 0; rod < rods; ++rod) {
      add_entry(
          scene, document::object_section(),
          io::parse_setting(fmt::format(
              R"({{shape = "circle", center = ["{:.4f} * w", "{:.4f} * h"], radius = "100 nm", material = "water"}})",
              std::remainder(0.7549 * rod, 1), std::remainder(0.5698 * rod, 1))));
    }
    return 1e3 *
           median_seconds(processor, [&] { waves::Run(processor, resolve(scene).waves()->scene).advance(steps); });
  };
  const double usual = milliseconds({640, 360}, 200, 512);
  const auto row = [&](const char* name, double time) {
    return Comparison{name, "ms", time, "the usual", usual, usual / time};
  };
  return {row("ten times the cells", milliseconds({2024, 1138}, 200, 512)),
          row("ten times the objects", milliseconds({640, 360}, 1999, 512)),
          row("ten times the steps", milliseconds({640, 360}, 200, 5120))};
}

}  // namespace phasor::cli
