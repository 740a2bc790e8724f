#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/cli/bench_cases.h"
#include "app/cli/commands.h"

namespace phasor::cli {
namespace {

using Json = nlohmann::ordered_json;

void bench_on(Processor& processor, const Options& options, Json& results) {
  const bool quiet = options.json;
  if (!quiet) fmt::print("{}: {}\n", backend_name(processor), processor.name());
  const auto wanted = [&](const char* group) { return options.only.empty() || options.only == group; };
  const auto report = [&](const Comparison& row) {
    results.push_back({{"name", row.name},
                       {"backend", backend_name(processor)},
                       {"device", processor.name()},
                       {"unit", row.unit},
                       {"value", row.value},
                       {"baseline", row.baseline_name},
                       {"baseline_value", row.baseline},
                       {"ratio", row.ratio}});
    if (row.median > 0) results.back()["median"] = row.median;
    fmt::print(quiet ? stderr : stdout, "  {:<29} {:>8.4g} {:<8} {:>6.2f} × {} ({:.4g}){}\n", row.name, row.value,
               row.unit, row.ratio, row.baseline_name, row.baseline,
               row.median > 0 ? fmt::format("; 99% of frames, with a median of {:.3g}", row.median) : "");
  };
  std::vector<picture::Size> sizes{{1920, 1080}};
  if (processor.is_cuda()) sizes.push_back({3840, 2160});
  constexpr std::array kPolarizations{waves::Polarization::ez, waves::Polarization::hz};
  for (const picture::Size size : sizes) {
    for (const auto polarization : kPolarizations) {
      if (wanted("waves")) report(compare_waves(processor, size, polarization));
    }
  }
  if (wanted("waves") && processor.is_cuda()) {
    report(compare_instruments(processor));
    report(compare_settling(processor));
  }
  for (const auto polarization : kPolarizations) {
    if (wanted("editing")) report(compare_dragging(processor, polarization));
  }
  if (wanted("julia") && processor.is_cuda()) report(compare_julia(processor));
  for (const auto compare : {compare_deep_view, compare_dragging_c, compare_typed_formula, compare_cycle_detection}) {
    if (wanted("julia")) report(compare(processor));
  }
  if (!wanted("lab") || !processor.is_cuda()) return;
  report(compare_typing());
  for (const char* mistake : {"wild_pointer", "endless_loop"}) report(compare_recovery(mistake));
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
