#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/results.h"
#include "app/engine/sound/wav.h"
#include "app/scene/files/csv.h"
#include "app/scene/files/npy.h"
#include "sim/core/platform/system.h"
#include "sim/waves/grid/resolution/convergence.h"

namespace phasor::cli {
namespace {

using Json = nlohmann::ordered_json;

// Each grid that is tried says how far it may go. Past its usual length, its bar runs to that bound.
waves::FinishedRun converge_aloud(Processor& processor, const waves::Scene& scene) {
  std::optional<Progress> progress;
  bool overdue = false;
  return converge(processor, scene, [&](const waves::Run& run, waves::RunProgress now) {
    const waves::Grid& grid = run.grid();
    if (now.step <= waves::kBatchSteps) {
      progress.emplace("simulating");
      overdue = false;
      if (now.bound > now.usual) {
        fmt::print(stderr, "running {}x{} cells until the readings are final, for at most {} steps ({})\n",
                   grid.x.visible, grid.y.visible, now.bound,
                   format_quantity(static_cast<double>(now.bound) * grid.dt, kTime, 3));
      }
    }
    if (now.step > now.usual && !std::exchange(overdue, true)) progress.emplace("still changing; at most");
    const std::int64_t from = overdue ? now.usual : 0;
    if (progress)
      progress->show(static_cast<double>(now.step - from) /
                     static_cast<double>((overdue ? now.bound : now.usual) - from));
    return true;
  });
}

}  // namespace

void require_writable_results(const document::Setup& setup, const io::OutputFolder& folder,
                              const std::filesystem::path& within) {
  for (const char* stem : {"summary", "field"}) folder.require_writable(within / stem);
  for (const waves::Monitor& monitor : setup.waves()->scene.monitors)
    folder.require_writable(within / as_file_name(monitor.name));
}

waves::Readings write_wave_results(Processor& processor, const document::Setup& setup, io::OutputFolder& folder,
                                   const std::filesystem::path& within) {
  waves::FinishedRun outcome = converge_aloud(processor, setup.waves()->scene);
  const waves::Run& run = *outcome.run;
  const waves::Grid& grid = run.grid();
  const waves::Readings& readings = outcome.readings;
  warn("phasor", outcome.warnings);
  outcome.warnings.insert(outcome.warnings.begin(), setup.warnings.begin(), setup.warnings.end());
  for (const waves::Curve& curve : readings | std::views::join) {
    if (!curve.is_saved) continue;
    curve.shape.empty()
        ? folder.write(within / as_file_name(curve.name + ".csv"), io::to_csv(curve))
        : folder.write(within / as_file_name(curve.name + ".npy"), io::to_npy(curve.array, curve.shape));
  }
  for (std::size_t i = 0; i < readings.size() && engine::is_audible(run.scene()); ++i) {
    if (run.scene().monitors[i].as<waves::ProbeMonitor>())
      folder.write(within / as_file_name(readings[i][0].name + ".wav"), engine::to_wav(readings[i][0]));
  }
  folder.write(within / "field.npy", io::to_npy(run.visible_field(), {grid.y.visible, grid.x.visible}));

  const Scope scope = measuring_scope(setup.scope, run.scene().monitors, readings);
  Json checks = Json::array();
  for (const waves::Check& check : setup.waves()->checks) {
    const double measured = check.measure.evaluate(scope).value;  // the library writes a NaN as null
    checks.push_back({{"name", check.name},
                      {"measured", measured},
                      {"theory", check.theory.value},
                      {"tolerance", check.tolerance},
                      {"remark", check.remark(measured)}});
    fmt::print(stderr, "{}\n", check.report(measured));
  }
  const Json summary{{"backend", backend_name(processor)},
                     {"cells", {grid.x.visible, grid.y.visible}},
                     {"steps", run.step()},
                     {"dt", grid.dt},
                     {"seconds", outcome.seconds},
                     {"settled", outcome.settled},
                     {"warnings", outcome.warnings},
                     {"checks", checks}};
  folder.write(within / "summary.json", summary.dump(2) + "\n");
  return std::move(outcome.readings);
}

}  // namespace phasor::cli
