#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/results.h"
#include "app/engine/sound/wav.h"
#include "app/scene/files/csv.h"
#include "app/scene/files/npy.h"
#include "app/scene/files/vti.h"
#include "app/scene/space/space_setup.h"
#include "sim/core/platform/system.h"
#include "sim/waves/grid/resolution/convergence.h"
#include "sim/waves3d/solver/finish.h"
#include "sim/waves3d/theory/theory.h"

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

// Where one run's results go.
struct Results {
  const Processor& processor;
  const document::Setup& setup;
  io::OutputFolder& folder;
  std::filesystem::path within;

  void write_curves(const waves::Readings& readings) const {
    for (const waves::Curve& curve : readings | std::views::join) {
      if (!curve.is_saved) continue;
      curve.shape.empty()
          ? folder.write(within / as_file_name(curve.name + ".csv"), io::to_csv(curve))
          : folder.write(within / as_file_name(curve.name + ".npy"), io::to_npy(curve.array, curve.shape));
    }
  }

  [[nodiscard]] Json checks(const Scope& scope) const {
    Json all = Json::array();
    for (const waves::Check& check : setup.any_waves()->checks) {
      const double measured = check.measure.evaluate(scope).value;  // the library writes a NaN as null
      all.push_back({{"name", check.name},
                     {"measured", measured},
                     {"theory", check.theory.value},
                     {"tolerance", check.tolerance},
                     {"remark", check.remark(measured)}});
      fmt::print(stderr, "{}\n", check.report(measured));
    }
    return all;
  }

  void write_summary(const auto& run, const auto& outcome, const Json& cells, const Scope& scope) const {
    warn("phasor", outcome.warnings);
    std::vector<std::string> warnings = setup.warnings;
    warnings.insert(warnings.end(), outcome.warnings.begin(), outcome.warnings.end());
    const Json summary{{"backend", backend_name(processor)},
                       {"cells", cells},
                       {"steps", run.step()},
                       {"dt", run.grid().dt},
                       {"seconds", outcome.seconds},
                       {"settled", outcome.settled},
                       {"warnings", warnings},
                       {"checks", checks(scope)}};
    folder.write(within / "summary.json", summary.dump(2) + "\n");
  }
};

waves::Readings write_space_results(Processor& processor, const Results& results) {
  waves3d::Run run(processor, results.setup.space()->scene);
  waves3d::Outcome outcome = [&] {
    Progress progress("simulating");
    Task<waves3d::Outcome> running = finishing(run);
    while (running.advance()) progress.show(running.progress());
    return running.finish();
  }();
  const waves3d::Grid& grid = run.grid();
  const auto [nx, ny, nz] = grid.visible();
  const std::vector<float> field = run.visible_field();
  results.write_curves(outcome.readings);
  results.folder.write(results.within / "field.npy", io::to_npy(field, {3, nz, ny, nx}));
  results.folder.write(results.within / "field.vti",
                       io::to_vti(field, grid.visible(), Vec3::of([&](int axis) { return grid.axes[axis].cell; })));
  results.write_summary(run, outcome, grid.visible(),
                        measuring_scope(results.setup.scope, run.scene(), outcome.readings));
  return std::move(outcome.readings);
}

}  // namespace

void require_writable_results(const document::Setup& setup, const io::OutputFolder& folder,
                              const std::filesystem::path& within) {
  for (const char* stem : {"summary", "field"}) folder.require_writable(within / stem);
  for (const waves::Monitor& monitor : setup.any_waves()->scene.monitors)
    folder.require_writable(within / as_file_name(monitor.name));
}

waves::Readings write_wave_results(Processor& processor, const document::Setup& setup, io::OutputFolder& folder,
                                   const std::filesystem::path& within) {
  const Results results{processor, setup, folder, within};
  if (setup.space()) return write_space_results(processor, results);
  waves::FinishedRun outcome = converge_aloud(processor, setup.waves()->scene);
  const waves::Run& run = *outcome.run;
  const waves::Grid& grid = run.grid();
  const waves::Readings& readings = outcome.readings;
  results.write_curves(readings);
  for (std::size_t i = 0; i < readings.size() && engine::is_audible(run.scene()); ++i) {
    if (run.scene().monitors[i].as<waves::ProbeMonitor>())
      folder.write(within / as_file_name(readings[i][0].name + ".wav"), engine::to_wav(readings[i][0]));
  }
  folder.write(within / "field.npy", io::to_npy(run.visible_field(), {grid.y.visible, grid.x.visible}));
  results.write_summary(run, outcome, {grid.x.visible, grid.y.visible},
                        measuring_scope(setup.scope, run.scene().monitors, readings));
  return std::move(outcome.readings);
}

}  // namespace phasor::cli
