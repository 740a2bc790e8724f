#include "sim/waves3d/solver/finish.h"

#include <fmt/format.h>

#include "sim/core/stopwatch.h"
#include "sim/core/text.h"

namespace phasor::waves3d {

std::vector<std::string> problems_in(const waves::Readings& readings) {
  std::vector<std::string> all;
  for (const std::vector<waves::Curve>& curves : readings) {
    if (!curves[0].problem.empty())
      all.push_back(fmt::format("monitor {} lacks readings, because {}", in_quotes(curves[0].name), curves[0].problem));
  }
  return all;
}

Task<Outcome> finishing(Run& run) {
  constexpr std::int64_t kSlice = 16;
  constexpr std::int64_t kMostWindows = 150;
  const Stopwatch clock;
  const Scene& scene = run.scene();
  const std::int64_t usual = run.grid().steps_in(scene.usual_duration());
  const bool waits = !std::ranges::all_of(scene.monitors, &Monitor::as<Probe>);
  const std::int64_t bound = waits && !scene.duration ? usual + kMostWindows * run.window() : usual;
  while (run.step() < bound && (scene.duration || !waits || !run.has_settled())) {
    run.advance(std::min({kSlice, bound - run.step(), run.window() - run.step() % run.window()}));
    // The end is not known, so the share only nears 1.
    co_yield static_cast<double>(run.step()) / static_cast<double>(run.step() + 2 * usual);
  }
  Outcome outcome{run.readings(), !waits || run.has_settled()};
  outcome.warnings = problems_in(outcome.readings);
  if (!outcome.settled && scene.duration)
    outcome.warnings.emplace_back("the readings were still changing; leave out domain.duration to wait for them");
  if (!outcome.settled && !scene.duration) {
    outcome.warnings.push_back(
        fmt::format("some readings were still changing after {}, and are left empty; something rings for a long time, "
                    "so add some loss or give a domain.duration",
                    format_quantity(run.time(), kTime, 3)));
    run.give_up();
    outcome.readings = run.readings();
  }
  outcome.seconds = clock.seconds();
  co_return outcome;
}

}  // namespace phasor::waves3d
