#include "sim/waves/solver/finish.h"

#include <fmt/format.h>

#include "sim/core/stopwatch.h"
#include "sim/waves/grid/memory.h"

namespace phasor::waves {
namespace {

using Records = MonitorTraits::Records;
using State = Settling::State;

std::string why_unsettled(const Run& run) {
  const Scene& scene = run.scene();
  const std::string time = format_quantity(run.time(), kTime, 3);
  const char* left =
      scene.duration_is_given ? "" : ", so they have no values; set domain.duration to have them as they stand";
  if (scene.has_moving_source()) return fmt::format("a source moves, so the readings never become steady{}", left);
  if (scene.has_pulse() && !scene.only_pulses())
    return fmt::format("with both a pulse and a continuous wave, the readings grow for ever{}; or turn one of them off",
                       left);
  if (scene.duration_is_given)
    return fmt::format(
        "the readings were still changing after {}; lengthen domain.duration, or leave it out to run until they are "
        "final",
        time);
  return fmt::format("the readings were still changing at the bound of {}{}", time,
                     scene.has_converging_monitor() ? left : "");
}

}  // namespace

// A line shows the field as it is, so it waits only for a pattern that can become steady.
bool awaits_settling(const Scene& scene) {
  return (scene.has_converging_monitor() && scene.unresolved.empty()) ||
         (scene.has_monitor_that(Records::nothing) && !scene.has_pulse() && !scene.has_moving_source());
}

std::int64_t step_bound(const Scene& scene, const Grid& grid) {
  constexpr double kMostWork = 3e11;  // updates of a plain cell: a minute or two on two cores
  constexpr double kMostSteps = 4e6;
  constexpr double kMostProbedSteps = 1e6;
  constexpr double kStepOverhead = 2e4;
  constexpr double kFewestPassages = 20;
  const std::int64_t usual = grid.steps_in(scene.duration);
  if (scene.duration_is_given || !awaits_settling(scene)) return usual;
  const double passages = kFewestPassages * (sending_time(scene) + longest_delay(scene)) / grid.dt;
  if (!scene.has_converging_monitor()) return std::max(usual, static_cast<std::int64_t>(passages));
  const double affordable = std::min(scene.has_monitor_that(Records::trace) ? kMostProbedSteps : kMostSteps,
                                     kMostWork / (work_per_step(scene, grid) + kStepOverhead));
  return std::max(usual, static_cast<std::int64_t>(std::max(passages, affordable)));
}

FinishedRun finish(Processor& processor, const Scene& scene, const RunWatcher& watcher, double latest) {
  return finishing(processor, scene, watcher, latest, kBatchSteps).finish();
}

Task<FinishedRun> finishing(Processor& processor, Scene scene, RunWatcher watcher, double latest, int batch) {
  FinishedRun outcome{std::make_unique<Run>(processor, scene)};
  Run& run = *outcome.run;
  const bool awaits = awaits_settling(scene);
  run.watch_settling(awaits);
  const Settling* settling = run.instruments().settling();
  const std::int64_t usual = run.grid().steps_in(scene.duration);
  const double patience = std::max(latest, scene.duration) / run.grid().dt;
  const auto bound =
      static_cast<std::int64_t>(std::min(static_cast<double>(step_bound(scene, run.grid())), patience + 1));
  const bool traces = !std::ranges::all_of(scene.monitors, &Monitor::converges);
  const bool may_end_early = awaits && !scene.duration_is_given && !traces && settling->state() != State::never;
  const std::int64_t least = may_end_early ? 0 : usual;

  processor.finish();
  const Stopwatch watch;
  while (run.step() < least || (awaits && settling->watching() && run.step() < bound)) {
    run.advance(std::min<std::int64_t>((run.step() < least ? least : bound) - run.step(), batch));
    if (watcher && !watcher(run, {run.step(), usual, bound})) co_return outcome;
    co_yield static_cast<double>(run.step()) / static_cast<double>(bound);
  }
  while (run.survey()) co_yield 1;
  processor.finish();
  outcome.seconds = watch.seconds();

  outcome.readings = read_monitors(run);
  outcome.warnings = run.warnings();
  outcome.settled = scene.unresolved.empty() && (!awaits || settling->state() == State::settled ||
                                                 (scene.duration_is_given && settling->is_nearly_settled()));
  if (outcome.settled || scene.duration_is_given || scene.has_monitor_that(Records::ringing))
    std::ranges::move(problems_in(scene, outcome.readings), std::back_inserter(outcome.warnings));
  if (outcome.settled || !awaits) co_return outcome;
  outcome.warnings.push_back(why_unsettled(run));
  for (std::size_t i = 0; i < scene.monitors.size() && !scene.duration_is_given; ++i) {
    if (scene.monitors[i].converges() && settling->is_changing(scene.monitors[i].name))
      drop_values(scene.monitors[i], outcome.readings[i]);
  }
  co_return outcome;
}

}  // namespace phasor::waves
