#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/cli/bench_cases.h"
#include "app/cli/commands.h"

namespace phasor::cli {
namespace {

using Json = nlohmann::ordered_json;

void bench_on(Processor& processor, bool quiet, Json& results) {
  if (!quiet) fmt::print("{}: {}\n", backend_name(processor), processor.name());
  const auto report = [&](const Comparison& row) {
    results.push_back({{"name", row.name},
                       {"backend", backend_name(processor)},
                       {"device", processor.name()},
                       {"unit", row.unit},
                       {"value", row.value},
                       {"baseline", row.baseline_name},
                       {"baseline_value", row.baseline},
                       {"ratio", row.ratio}});
    fmt::print(quiet ? stderr : stdout, "  {:<29} {:>8.4g} {:<8} {:>6.2f} × {} ({:.4g})\n", row.name, row.value,
               row.unit, row.ratio, row.baseline_name, row.baseline);
  };
  std::vector<picture::Size> sizes{{1920, 1080}};
  if (processor.is_cuda()) sizes.push_back({3840, 2160});
  for (const picture::Size size : sizes) {
    for (const auto polarization : {waves::Polarization::ez, waves::Polarization::hz})
      report(compare_waves(processor, size, polarization));
  }
  if (!processor.is_cuda()) return;
  report(compare_instruments(processor));
  report(compare_settling(processor));
  report(compare_julia(processor));
}

}  // namespace

void bench(const Options& options) {
  Json results = Json::array();
  const BackendChoice first = choose_backend(options.backend, options.threads);
  if (!first.processor->is_cuda()) fmt::print(stderr, "no GPU figures, because {}\n", first.reason);
  bench_on(*first.processor, options.json, results);
  if (first.processor->is_cuda() && options.backend == Backend::automatic) {
    bench_on(*choose_backend(Backend::cpu, options.threads).processor, options.json, results);
  }
  if (options.json) fmt::print("{}\n", Json{{"version", PHASOR_VERSION}, {"results", results}}.dump(2));
}

}  // namespace phasor::cli
