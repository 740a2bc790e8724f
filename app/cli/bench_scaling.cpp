#include <fmt/format.h>

#include "app/cli/bench_cases.h"
#include "app/scene/document/edits.h"
#include "app/scene/document/setup.h"
#include "app/scene/files/toml.h"
#include "sim/core/platform/system.h"

namespace phasor::cli {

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
  return {{"waves 16384x16384 Ez", kGigacells, huge, "3840x2160", usual},
          {"its memory", {"B/cell"}, bytes, "3840x2160", usual_bytes}};
}

Comparison compare_threads(Processor& cpu) {
  const double all = gigacells_per_second(cpu, glass_scene(kUltraHd));
  const double one = gigacells_per_second(*make_cpu_processor(1), glass_scene(kUltraHd));
  return {fmt::format("waves 3840x2160, {} threads", cpu.threads().size()), kGigacells, all, "one thread", one};
}

std::vector<Comparison> compare_tenfold(Processor& processor) {
  struct Cost {
    double milliseconds;
    double megabytes;
  };
  const auto cost = [&](picture::Size cells, int rods, int steps) {
    document::Document scene = glass_scene(cells);
    for (int rod = 0; rod < rods; ++rod) {
      add_entry(
          scene, document::object_section(),
          io::parse_setting(fmt::format(
              R"({{shape = "circle", center = ["{:.4f} * w", "{:.4f} * h"], radius = "100 nm", material = {{index = 1.333}}}})",
              std::remainder(0.7549 * rod, 1), std::remainder(0.5698 * rod, 1))));
    }
    double bytes = 0;
    const double seconds = median_seconds(processor, [&] {
      const std::size_t before = allocated_host_memory();
      waves::Run run(processor, resolve(scene).waves()->scene);
      run.advance(steps);
      bytes = static_cast<double>(allocated_host_memory() - before);
    });
    return Cost{1e3 * seconds, 1e-6 * bytes};
  };
  const Cost usual = cost({640, 360}, 200, 512);
  std::vector<Comparison> rows;
  for (const auto& [name, more] : {std::pair("ten times the cells", cost({2024, 1138}, 200, 512)),
                                   {"ten times the objects", cost({640, 360}, 1999, 512)},
                                   {"ten times the steps", cost({640, 360}, 200, 5120)}}) {
    rows.push_back({name, kMilliseconds, more.milliseconds, "the usual", usual.milliseconds});
    rows.push_back({"its memory", {"MB"}, more.megabytes, "the usual", usual.megabytes});
  }
  return rows;
}

}  // namespace phasor::cli
