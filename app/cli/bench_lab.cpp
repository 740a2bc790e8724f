#include <fmt/format.h>

#include <thread>

#include "app/cli/bench_cases.h"
#include "app/lab/examples.h"
#include "app/lab/workbench.h"

namespace phasor::cli {
namespace {

using lab::Workbench;

// In milliseconds.
double wait_until(Workbench& bench, const std::function<bool()>& condition) {
  const Stopwatch watch;
  for (bench.collect(); !condition(); bench.collect()) {
    bench.proceed();
    if (watch.seconds() > 30) throw std::runtime_error("the kernel lab gave no result: " + bench.problem());
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return 1e3 * watch.seconds();
}

double until_new_result(Workbench& bench) {
  const auto last = bench.result();
  return wait_until(bench, [&] { return bench.result() != last; });
}

// From a workbench with no worker yet.
double first_result(Workbench& bench, std::string_view example) {
  bench.open(lab::find_example(example)->source, {});
  bench.run();
  return until_new_result(bench);
}

}  // namespace

Comparison compare_typing() {
  Workbench bench(own_program(), probe_cuda(), [] {});
  const double cold = first_result(bench, "julia-threads");
  std::vector<double> times;
  for (int edit = 0; edit < 20; ++edit) {
    wait_until(bench, [&] { return bench.is_idle(); });
    std::string source = lab::find_example("julia-threads")->source;
    bench.type(source.replace(source.find("50 + 2 * n"), 2, std::to_string(edit)));
    times.push_back(until_new_result(bench));
  }
  std::ranges::sort(times);
  return {"keystroke to picture", kMilliseconds, times.back(), "a first picture, with new workers", cold,
          times[times.size() / 2]};
}

Comparison compare_recovery(const char* mistake) {
  Workbench bench(own_program(), probe_cuda(), [] {});
  const double cold = first_result(bench, "mistakes");
  const std::vector<lab::Kernel> kernels = bench.program()->kernels;
  bench.choose(std::ranges::find(kernels, mistake, &lab::Kernel::name)->symbol);
  wait_until(bench, [&] { return !bench.problem().empty(); });
  bench.choose(kernels.front().symbol);
  const double next = until_new_result(bench);
  return {fmt::format("launch after {}", mistake), kMilliseconds, next, "a first result, with new workers", cold};
}

}  // namespace phasor::cli
