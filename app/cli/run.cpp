#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/io/files.h"
#include "app/io/formats.h"
#include "app/io/scenes.h"
#include "sim/core/errors.h"
#include "sim/waves/readings.h"

namespace phasor::cli {
namespace {

using Json = nlohmann::ordered_json;
using std::filesystem::path;

Json run_waves(Processor& processor, const document::WaveSetup& setup, const path& folder) {
  waves::Run run(processor, setup.scene);
  io::make_folder(folder);
  const double seconds = simulate(run);
  const waves::Grid& grid = run.grid();
  for (const waves::Monitor& monitor : setup.scene.monitors) {
    for (const waves::Curve& curve : waves::read_monitor(run, monitor))
      io::write_file(folder / (curve.name + ".csv"), io::to_csv(curve));
  }
  io::write_file(folder / "field.npy", io::to_npy(run.visible_field(), {grid.x.visible, grid.y.visible}));
  return {{"backend", backend_name(processor)},
          {"cells", {grid.x.visible, grid.y.visible}},
          {"steps", run.step()},
          {"dt", grid.dt},
          {"seconds", seconds},
          {"checks", Json::array()}};
}

Json run_fractal(Processor& processor, const fractal::Scene& scene, picture::Size size, const path& folder) {
  io::make_folder(folder);
  const Buffer<std::int32_t> counts(processor, size.pixels());
  fractal::Job job = fractal::make_job(scene, size.width, size.height);
  job.counts = counts.data();
  const Stopwatch watch;
  for (Progress progress("iterating"); job.first_row < size.height; job.first_row = job.end_row) {
    job.end_row = std::min(size.height, job.first_row + fractal::rows_per_band(processor, job));
    fractal::iterate(processor, job);
    processor.finish();
    progress.show(1.0 * job.end_row / size.height);
  }
  const double seconds = watch.seconds();
  io::write_file(folder / "iterations.npy", io::to_npy(counts.read(), size));
  return {{"backend", backend_name(processor)},
          {"size", {size.width, size.height}},
          {"iterations", scene.iterations},
          {"seconds", seconds}};
}

}  // namespace

void run(const Options& options) {
  const std::optional<picture::Size> size = parse_size(options.size);
  const document::Setup setup = resolve_aloud(io::load_scene(options.scene, options.settings));
  if (size && setup.waves())
    fmt::print(stderr, "warning: --size is for fractals; domain.cell sets a wave scene's grid\n");
  const BackendChoice backend = choose_backend(options.backend, options.threads);
  const path folder(options.output);
  const Json summary = setup.waves() ? run_waves(*backend.processor, *setup.waves(), folder)
                                     : run_fractal(*backend.processor, setup.fractal()->scene,
                                                   size.value_or(setup.fractal()->size), folder);
  io::write_file(folder / "summary.json", summary.dump(2) + "\n");
  fmt::print(stderr, "wrote {}\n", options.output);
}

}  // namespace phasor::cli
