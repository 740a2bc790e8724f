#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/cli/bench_cases.h"
#include "app/cli/commands.h"

namespace phasor::cli {
namespace {

using Json = nlohmann::ordered_json;

using Rows = std::vector<Comparison>;

struct Case {
  enum class Needs { any, gpu, cpu };

  std::string_view group;
  Needs needs;
  Rows (*run)(Processor& processor);
};
using enum Case::Needs;

template <auto kCompare, auto... kArguments>
Rows one(Processor& processor) {
  return {kCompare(processor, kArguments...)};
}

constexpr auto kCases = std::to_array<Case>({
    {"waves", any, one<compare_waves, kFullHd, false>},
    {"waves", any, one<compare_waves, kFullHd, true>},
    {"waves", gpu, one<compare_waves, kUltraHd, false>},
    {"waves", gpu, one<compare_waves, kUltraHd, true>},
    {"waves", gpu, one<compare_instruments>},
    {"waves", gpu, one<compare_settling>},
    {"waves", gpu, one<compare_sweep>},
    {"media", any, compare_media},
    {"media", cpu, compare_poles_everywhere},
    {"3d", any, compare_space},
    {"3d", any, one<compare_space_dragging>},
    {"3d-scenes", cpu, compare_space_scenes},
    {"3d-window", any, compare_space_window},
    {"scaling", gpu, compare_huge_grid},
    {"scaling", cpu, one<compare_threads>},
    {"scaling", cpu, compare_tenfold},
    {"editing", any, one<compare_dragging, waves::Polarization::ez>},
    {"editing", any, one<compare_dragging, waves::Polarization::hz>},
    {"editing", any, compare_many_corners},
    {"julia", gpu, one<compare_julia>},
    {"julia", any, one<compare_deep_view>},
    {"julia", gpu, one<compare_float_pairs>},
    {"julia", gpu, compare_longest_launches},
    {"julia", any, one<compare_dragging_c>},
    {"julia", any, one<compare_typed_formula>},
    {"julia", any, one<compare_cycle_detection>},
    {"lab", gpu,
     [](Processor&) {
       return Rows{compare_typing(), compare_recovery("wild_pointer"), compare_recovery("endless_loop")};
     }},
    {"lab", cpu, compare_examples_on_cpu},
    {"window", any, compare_window},
    {"window", gpu, compare_window_sweep},
    {"window", cpu, one<compare_start>},
});

Json report(const Comparison& row, const Processor& processor, std::FILE* stream) {
  fmt::print(stream, "  {:<29} {:>8.4g} {:<8} {:>6.2f} × {} ({:.4g}){}\n", row.name, row.value, row.unit.symbol,
             row.ratio(), row.baseline_name, row.baseline,
             row.median > 0 ? fmt::format("; 99% of frames, with a median of {:.3g}", row.median) : "");
  Json result{{"name", row.name},
              {"backend", backend_name(processor)},
              {"device", processor.name()},
              {"unit", row.unit.symbol},
              {"value", row.value},
              {"baseline", row.baseline_name},
              {"baseline_value", row.baseline},
              {"ratio", row.ratio()}};
  if (row.median > 0) result["median"] = row.median;
  return result;
}

void bench_on(Processor& processor, const Options& options, Json& results) {
  if (!options.json) fmt::print("{}: {}\n", backend_name(processor), processor.name());
  for (const Case& each : kCases) {
    // Those that need a display wait to be asked for.
    const bool wanted = options.only.empty() ? !each.group.ends_with("window") : options.only == each.group;
    if (!wanted || each.needs == (processor.is_cuda() ? cpu : gpu)) continue;
    for (const Comparison& row : each.run(processor))
      results.push_back(report(row, processor, options.json ? stderr : stdout));
  }
}

}  // namespace

void bench(const Options& options) {
  Json results = Json::array();
  const BackendChoice first = choose_backend(options.backend, options.threads);
  if (!first.processor->is_cuda()) fmt::print(stderr, "no GPU figures, because {}\n", first.reason);
  bench_on(*first.processor, options, results);
  if (first.processor->is_cuda() && options.backend == Backend::automatic) {
    bench_on(*choose_backend(Backend::cpu, options.threads).processor, options, results);
  }
  if (options.json) fmt::print("{}\n", Json{{"version", PHASOR_VERSION}, {"results", results}}.dump(2));
}

}  // namespace phasor::cli
