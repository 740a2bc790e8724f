#include "app/engine/cell_check.h"

#include "sim/waves/grid/resolution/cells.h"
#include "sim/waves/grid/resolution/convergence.h"

namespace phasor::engine {

Task<std::vector<CellCheckRow>> check_cell(Processor& processor, document::Setup setup) {
  const waves::Scene& scene = setup.waves()->scene;
  constexpr double kFirstShare = 1.0 / 9;  // half the cell is eight times the work
  constexpr int kStepsBetweenFrames = 16;
  std::int64_t expected = 0;
  double share = 0;
  const auto start = [&](const waves::Scene& each) {
    const auto watch = [&](const waves::Run& /*run*/, waves::RunProgress now) {
      share = std::min(1.0, static_cast<double>(now.step) / static_cast<double>(expected > 0 ? expected : now.usual));
      return true;
    };
    return finishing(processor, each, watch, HUGE_VAL, has_threads() ? waves::kBatchSteps : kStepsBetweenFrames);
  };
  Task<waves::FinishedRun> first = start(scene);
  while (first.advance()) co_yield std::lerp(0, kFirstShare, share);
  const waves::FinishedRun coarse = first.finish();
  expected = 2 * coarse.run->step();
  Task<waves::FinishedRun> second = start(with_detail(scene, 2 * scene.detail));
  while (second.advance()) co_yield std::lerp(kFirstShare, 1, share);
  const waves::FinishedRun fine = second.finish();

  std::vector<CellCheckRow> rows;
  for (const waves::Check& check : setup.waves()->checks) {
    const auto value = [&](const waves::FinishedRun& outcome) {
      return check.measure.evaluate(measuring_scope(setup.scope, scene.monitors, outcome.readings)).value;
    };
    // A value near zero is held against what its card allows.
    const double size =
        std::fmax(std::abs(value(fine)), std::abs(value(fine)) < check.tolerance ? check.tolerance / 0.02 : 0);
    rows.push_back({check.name, std::abs(value(fine) - value(coarse)) / size,
                    check.text(value(coarse)) + " to " + check.text(value(fine))});
  }
  const bool final = scene.duration_is_given || (coarse.settled && fine.settled);
  for (const waves::Movement& movement : movements(*coarse.run, *fine.run))
    rows.push_back({movement.monitor, final ? movement.share : NAN, final ? "" : "it never became final"});
  co_return rows;
}

}  // namespace phasor::engine
