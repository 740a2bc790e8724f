#include "app/engine/cell_check.h"

#include "sim/waves/grid/resolution/cells.h"
#include "sim/waves/grid/resolution/convergence.h"

namespace phasor::engine {

std::vector<CellCheckRow> check_cell(Processor& processor, const document::Setup& setup, const CarryOn& carry_on) {
  const waves::Scene& scene = setup.waves()->scene;
  constexpr double kFirstShare = 1.0 / 9;  // half the cell is eight times the work
  std::int64_t expected = 0;
  const auto finished = [&](const waves::Scene& each, double from, double to) {
    return finish(processor, each, [&](const waves::Run& /*run*/, waves::RunProgress now) {
      return carry_on(std::lerp(
          from, to,
          std::min(1.0, static_cast<double>(now.step) / static_cast<double>(expected > 0 ? expected : now.usual))));
    });
  };
  const waves::FinishedRun coarse = finished(scene, 0, kFirstShare);
  if (!carry_on(kFirstShare)) return {};
  expected = 2 * coarse.run->step();
  const waves::FinishedRun fine = finished(with_detail(scene, 2 * scene.detail), kFirstShare, 1);
  if (!carry_on(1)) return {};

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
  return rows;
}

}  // namespace phasor::engine
