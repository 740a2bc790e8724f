#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/sweep.h"
#include "app/io/csv.h"
#include "app/io/files.h"
#include "app/io/npy.h"
#include "app/io/scenes.h"
#include "app/play/printer.h"
#include "sim/core/errors.h"
#include "sim/waves/monitors/readings.h"

namespace phasor::cli {
namespace {

using Json = nlohmann::ordered_json;
using std::filesystem::path;

Json run_waves(Processor& processor, const document::Setup& setup, const path& folder) {
  waves::Run run(processor, setup.waves()->scene);
  io::make_folder(folder);
  const double seconds = simulate(run);
  const waves::Grid& grid = run.grid();
  const waves::Readings readings = read_monitors(run);
  for (const waves::Curve& curve : readings | std::views::join)
    io::write_file(folder / (curve.name + ".csv"), io::to_csv(curve));
  io::write_file(folder / "field.npy", io::to_npy(run.visible_field(), {grid.x.visible, grid.y.visible}));

  const Scope scope = measuring_scope(setup.scope, run.scene().monitors, readings);
  Json checks = Json::array();
  for (const waves::Check& check : setup.waves()->checks) {
    const double measured = check.measure.evaluate(scope).value;
    checks.push_back(
        {{"name", check.name}, {"measured", measured}, {"theory", check.theory.value}, {"tolerance", check.tolerance}});
    fmt::print(stderr, "{}: measured {}, theory {}\n", check.name, check.text(measured),
               check.text(check.theory.value));
  }
  return {{"backend", backend_name(processor)},
          {"cells", {grid.x.visible, grid.y.visible}},
          {"steps", run.step()},
          {"dt", grid.dt},
          {"seconds", seconds},
          {"checks", checks}};
}

Json run_fractal(Processor& processor, const fractal::Scene& scene, picture::Size size, const path& folder) {
  play::require_memory(processor, size);
  io::make_folder(folder);
  const Buffer<std::int32_t> counts(processor, size.pixels());
  fractal::Job job = fractal::make_job(scene, size.width, size.height);
  job.counts = counts.data();
  const Stopwatch watch;
  fractal::Iterator iterator(processor);
  iterator.start(scene, job, careful_precision(scene, size.height));
  for (Progress progress("iterating"); !iterator.finished(); progress.show(iterator.progress())) iterator.work();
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
  const document::Document document = io::load_scene(options.scene, options.settings);
  const document::Setup setup = resolve_aloud(document);
  const std::optional<Sweep> sweep =
      options.sweep.empty() ? std::nullopt : std::optional(Sweep(document, options.sweep));
  if (size && setup.waves())
    fmt::print(stderr, "warning: --size is for fractals; domain.cell sets a wave scene's grid\n");
  const BackendChoice backend = choose_backend(options.backend, options.threads);
  const path folder(options.output);
  const Json summary = setup.waves() ? run_waves(*backend.processor, setup, folder)
                                     : run_fractal(*backend.processor, setup.fractal()->scene,
                                                   size.value_or(setup.fractal()->size), folder);
  io::write_file(folder / "summary.json", summary.dump(2) + "\n");
  if (setup.waves() && setup.waves()->compared) {
    const Json second = run_waves(*backend.processor, *setup.waves()->compared, folder / "compare");
    io::write_file(folder / "compare" / "summary.json", second.dump(2) + "\n");
  }
  if (sweep) io::write_file(folder / "sweep.csv", io::to_csv(sweep->run(*backend.processor)));
  fmt::print(stderr, "wrote {}\n", options.output);
}

}  // namespace phasor::cli
