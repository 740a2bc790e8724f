#include "sim/lab/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "sim/core/cuda/cuda_processor.h"
#include "sim/core/stopwatch.h"
#include "sim/lab/cuda/arena.h"
#include "sim/lab/cuda/loaded_kernel.h"
#include "sim/lab/guard/instructions.h"

namespace phasor::lab {
namespace {

constexpr int kStepsInFlight = 256;
constexpr int kTimings = 5;
constexpr double kShortLaunch = 2e-3;  // seconds

std::string explain(CUresult error) {
  if (error == CUDA_ERROR_LAUNCH_TIMEOUT)
    return "The driver stopped the kernel, since this GPU also draws the screen. Look for a loop that never ends.";
  return fmt::format("The GPU stopped the kernel: {}.", describe(error));
}

// A thread has been stopped, or the time is up. If all threads have ended, CUDA is none the worse.
struct Stopped : std::runtime_error {
  Stopped(Fault found, bool running)
      : std::runtime_error(found.text), fault(std::move(found)), still_running(running) {}

  Fault fault;
  bool still_running;
};

double deadline_of(const Launch& launch) { return launch.deadline.value_or(kUsualDeadline); }

}  // namespace

// All that is on the GPU is a member, so that a failure frees nothing while a kernel may be running.
class Runner::Device {
 public:
  Outcome run(const Task& task, Launch& launch) {
    arena_.arrange(task.kernel, launch.arguments);
    // A run of steps keeps its static variables; anything else starts them afresh.
    if (!kernel_ || launch.first_step == 0 || !kernel_->suits(task, launch, arena_)) {
      kernel_.reset();
      kernel_ = std::make_unique<LoadedKernel>(task, launch, arena_);
    }
    upload(task.kernel, launch);
    if (task.tracing) return trace(task.kernel, launch);
    Outcome outcome = kernel_->unguarded();
    outcome.seconds = step(task.kernel, launch);
    outcome.arguments = download(task.kernel, launch);
    // A first launch is slow. One that prints is not repeated, or it would print again.
    const bool repeat = launch.steps == 1 && outcome.seconds < kShortLaunch && !kernel_->prints();
    for (int i = 1; repeat && i < kTimings; ++i) {
      upload(task.kernel, launch);
      outcome.seconds = std::min(outcome.seconds, step(task.kernel, launch));
    }
    return outcome;
  }

 private:
  [[nodiscard]] AddressOf addresses() const {
    return [this](std::size_t i) { return addresses_[i] ? device_address(addresses_[i]) : arena_.texture(i); };
  }

  [[nodiscard]] char* place_of(const Parameter& variable) const {
    return static_cast<char*>(kernel_->variable(variable.variable.c_str())) + variable.offset;
  }

  void upload(const Kernel& kernel, const Launch& launch) {
    arena_.upload(launch.arguments);
    addresses_.clear();
    for (std::size_t i = 0; const Parameter& parameter : kernel.parameters) {
      addresses_.push_back(parameter.is_pointer() ? arena_.address(i) : nullptr);
      if (parameter.is_variable()) {
        const std::string bytes = passed_bytes(kernel, launch.arguments, i, addresses());
        processor_.copy(place_of(parameter), bytes.data(), bytes.size());
        processor_.finish();
      }
      ++i;
    }
  }

  std::vector<Array> download(const Kernel& kernel, const Launch& launch) {
    std::vector<Array> arguments = launch.arguments;
    for (std::size_t i = 0; const Parameter& parameter : kernel.parameters) {
      const bool is_in_variable = parameter.is_variable() && parameter.passing == Parameter::Passing::value;
      if (const char* place = is_in_variable ? place_of(parameter) : addresses_[i])
        processor_.copy(arguments[i].bytes.data(), place, arguments[i].bytes.size());
      ++i;
    }
    processor_.finish();
    return arguments;
  }

  Outcome trace(const Kernel& kernel, Launch& launch) {
    const TraceTarget target = arena_.start_trace(launch.arguments);
    if (!target.notes) return {};
    processor_.copy(kernel_->variable(kTraceSymbol), &target, sizeof target);
    launch.steps = 1;
    step(kernel, launch);
    return {.writers = arena_.writers(launch.arguments)};
  }

  [[nodiscard]] double seconds_until(const Event& event) const {
    float milliseconds = 0;
    check(PHASOR_CUDA(cuEventElapsedTime, &milliseconds, start_.get(), event.get()), "reading the time");
    return 1e-3 * milliseconds;
  }

  // The deadline is for one launch, so those queued behind it are allowed twice as long as the first took.
  [[nodiscard]] double patience(const Launch& launch) const {
    if (launch.steps == 1 || PHASOR_CUDA(cuEventQuery, first_.get()) != CUDA_SUCCESS) return deadline_of(launch);
    return deadline_of(launch) +
           2 * seconds_until(first_) * std::min<double>(kStepsInFlight, static_cast<double>(launch.steps));
  }

  // On a stream of its own, since the kernel may be waiting for a thread that the guard has ended.
  void look_for_fault(const Launch& launch, bool still_running) {
    FaultReport report{};
    check(PHASOR_CUDA(cuMemcpyDtoHAsync, &report, device_address(kernel_->report()), sizeof report, aside_.get()),
          "reading the guard's report");
    check(PHASOR_CUDA(cuStreamSynchronize, aside_.get()), "reading the guard's report");
    const std::optional<Fault> fault = read_report(report, kernel_->sites(), launch.layout);
    if (!fault) return;
    if (!still_running) kernel_.reset();
    throw Stopped(*fault, still_running);
  }

  void wait(const Launch& launch) {
    const Stopwatch watch;
    CUresult state = CUDA_ERROR_NOT_READY;
    while ((state = PHASOR_CUDA(cuStreamQuery, processor_.stream())) == CUDA_ERROR_NOT_READY) {
      if (watch.seconds() > 1e-3) std::this_thread::sleep_for(std::chrono::microseconds(200));
      if (watch.seconds() < deadline_of(launch) || watch.seconds() < patience(launch)) continue;
      look_for_fault(launch, true);
      throw Stopped({Fault::Kind::deadline,
                     fmt::format("The kernel was still running after {:g} s, so it was stopped. Look for a loop that "
                                 "never ends, or a thread that waits for another.",
                                 deadline_of(launch))},
                    true);
    }
    if (state != CUDA_SUCCESS) throw std::runtime_error(explain(state));
    look_for_fault(launch, false);
  }

  void start_step(const Kernel& kernel, const Launch& launch, void** values) {
    const auto [grid, block] = launch.layout;
    const CUresult result =
        kernel.waits_for_grid ? PHASOR_CUDA(cuLaunchCooperativeKernel, kernel_->handle(), grid.x, grid.y, grid.z,
                                            block.x, block.y, block.z, launch.shared_bytes, processor_.stream(), values)
                              : PHASOR_CUDA(cuLaunchKernel, kernel_->handle(), grid.x, grid.y, grid.z, block.x, block.y,
                                            block.z, launch.shared_bytes, processor_.stream(), values, nullptr);
    if (result == CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE)
      throw std::runtime_error(
          "For grid.sync(), all the blocks must run at once, and with the lab's checks this GPU has no room for so "
          "many. Use fewer blocks.");
    check(result, "launching the kernel");
  }

  // Returns the seconds for each step.
  double step(const Kernel& kernel, Launch& launch) {
    std::vector<std::string> slots;
    std::vector<void*> values;
    const auto pass = [&](std::int64_t step) {
      for (const std::size_t i : launch.counters) launch.arguments[i].set(0, launch.first_step + step);
      slots = fill_slots(kernel, launch.arguments, addresses());
      values.clear();
      for (std::string& slot : slots) values.push_back(slot.data());
    };
    pass(0);
    check(PHASOR_CUDA(cuEventRecord, start_.get(), processor_.stream()), "recording an event");
    for (std::int64_t step = 0; step < launch.steps; ++step) {
      if (step > 0) pass(step);
      start_step(kernel, launch, values.data());
      for (std::size_t i = 1; i < launch.swapped.size(); ++i)
        std::swap(addresses_[launch.swapped[i - 1]], addresses_[launch.swapped[i]]);
      if (step == 0 && launch.steps > 1) PHASOR_CUDA(cuEventRecord, first_.get(), processor_.stream());
      if (step % kStepsInFlight == kStepsInFlight - 1) wait(launch);
    }
    PHASOR_CUDA(cuEventRecord, end_.get(), processor_.stream());  // a fault is for wait() to explain
    wait(launch);
    return seconds_until(end_) / static_cast<double>(launch.steps);
  }

  CudaProcessor processor_{1};
  Arena arena_{processor_};
  Event start_ = make_event();
  Event first_ = make_event();  // after the first of several steps
  Event end_ = make_event();
  Stream aside_ = make_stream();
  std::unique_ptr<LoadedKernel> kernel_;
  std::vector<char*> addresses_;  // of each argument's array, as they have been swapped
};

Runner::Runner() : device_(std::make_unique<Device>()) {}
Runner::~Runner() = default;

Outcome Runner::run(const Task& task, Launch launch) {
  try {
    return device_->run(task, launch);
  } catch (const Stopped& stopped) {
    return {.failure = stopped.what(),
            .line = stopped.fault.line(),
            .faults = {stopped.fault},
            .spoiled = stopped.still_running};
  } catch (const Unguardable& refusal) {
    return {.failure = refusal.what(), .line = refusal.line};
  } catch (const std::exception& error) {
    return {.failure = error.what(), .spoiled = true};
  }
}

}  // namespace phasor::lab
