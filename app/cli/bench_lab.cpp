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
  return wait_until(bench, [&] { return bench.result() != last && bench.result()->is_whole; });
}

// From a workbench with no worker yet.
double first_result(Workbench& bench, std::string_view example) {
  bench.open(lab::find_example(example)->source, {});
  bench.run();
  return until_new_result(bench);
}

constexpr const char* kMatrixProduct =
    R"(//> product --block 16,16 a=random:512x512 b=random:512x512 c=zeros:512x512 n=512
__global__ void product(const float* a, const float* b, float* c, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[y * n + k] * b[k * n + x];
  c[y * n + x] = sum;
})";

Comparison compare_on_cpu(const std::string& name, const std::string& source) {
  Workbench bench(own_program(), {}, [] {});
  bench.open(source, {});
  wait_until(bench, [&] { return bench.plan() != nullptr; });
  bench.run();
  const double whole = until_new_result(bench);
  const lab::Plan& plan = *bench.plan();
  const Stopwatch watch;
  lab::run_on_cpu(*plan.program, plan.kernel, plan.launch, 1);
  return {name, kMilliseconds, whole, "its launch alone, on one core", 1e3 * watch.seconds()};
}

}  // namespace

std::vector<Comparison> compare_examples_on_cpu(Processor& /*cpu*/) {
  std::vector<Comparison> all;
  if (!kCudaBuilt) return all;
  for (const lab::Example& example : lab::examples()) {
    if (!example.is_exercise()) all.push_back(compare_on_cpu(example.name, example.source));
  }
  all.push_back(compare_on_cpu("product of 512×512 matrices", kMatrixProduct));
  return all;
}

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
