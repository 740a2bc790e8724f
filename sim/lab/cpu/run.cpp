#include "sim/lab/cpu/run.h"

#include <fmt/format.h>

#include <cmath>

#include "sim/core/thread_pool.h"
#include "sim/lab/cpu/core.h"
#include "sim/lab/cpu/opcode.h"
#include "sim/lab/cpu/recorder.h"
#include "sim/lab/ptx/parser.h"

namespace phasor::lab {
namespace {

// A small launch stays on one core, so that its races always end the same way.
constexpr double kSecondsAlone = 0.03;
constexpr double kSecondsBetweenDeadlines = 0.05;

std::string refusal_of(const Kernel& kernel, const cpu::Unsupported& error) {
  return fmt::format("The lab cannot run {} on the CPU, since it lacks {}.", kernel.name, error.what());
}

std::unique_ptr<cpu::Device> make_device(const Program& program, const Kernel& kernel, Launch launch) {
  try {
    return std::make_unique<cpu::Device>(ptx::parse(program.ptx), program.return_lines, kernel, std::move(launch));
  } catch (const cpu::Unsupported& error) {
    throw cpu::Unsupported(refusal_of(kernel, error), program.header_lines.users_line(error.line));
  }
}

}  // namespace

class CpuRun::State {
 public:
  State(const Program& program, const Kernel& kernel, Launch launch, int threads)
      : device(make_device(program, kernel, std::move(launch))),
        header_lines_(program.header_lines),
        threads_(threads) {
    queue_.count = device->launch.layout.grid.count();
    cores_.push_back(std::make_unique<cpu::Core>(*device));
    device->begin_step(0);
  }

  bool advance(double seconds) {
    const Stopwatch whole;
    while (!has_ended_ && whole.seconds() < seconds) {
      if (!pool_ && threads_ > 1 && all_seconds_ >= kSecondsAlone) add_cores();
      const double slice = std::min(seconds, pool_ || threads_ == 1 ? kSecondsBetweenDeadlines : kSecondsAlone);
      const Stopwatch watch;
      const auto work = [&](int core, int /*worker*/) { cores_[core]->work(queue_, watch, slice); };
      pool_ ? pool_->run(threads_, work) : work(0, 0);
      step_seconds_ += watch.seconds();
      all_seconds_ += watch.seconds();
      const bool is_busy = std::ranges::any_of(cores_, [](const auto& core) { return core->first_block() != nullptr; });
      is_busy || (queue_.next < queue_.count && !queue_.is_closed) ? keep_deadline() : end_step();
    }
    return !has_ended_;
  }

  [[nodiscard]] double progress() const {
    const auto in_hand = std::ranges::count_if(cores_, [](const auto& core) { return core->first_block() != nullptr; });
    const double share =
        static_cast<double>(std::min(queue_.next.load(), queue_.count) - in_hand) / static_cast<double>(queue_.count);
    return (static_cast<double>(step_) + share) / static_cast<double>(device->launch.steps);
  }

  [[nodiscard]] Outcome outcome() const {
    Outcome made{.printed = printed_.substr(0, kMostPrinted), .shared_bytes = device->shared_bytes()};
    std::vector<Fault> others;
    Traffic traffic;
    for (const auto& core : cores_) {
      for (const Fault& fault : core->notes.stopping) cpu::add_fault(made.faults, fault);
      for (const Fault& fault : core->notes.faults) cpu::add_fault(others, fault);
      for (std::size_t i = 0; const LineTraffic& tally : core->notes.tallies) {
        traffic.lines[device->code.lines[i++]].add(tally);
        traffic.total.add(tally);
      }
    }
    cpu::sort_faults(made.faults);
    // Threads may wait for ever for one that was stopped.
    if (made.faults.empty() && lateness_) made.faults.push_back(*lateness_);
    if (made.faults.empty()) {
      made.arguments = device->arguments();
      made.writers = writers_;
    } else {
      made.failure = made.faults[0].text;
      made.line = made.faults[0].line();
    }
    // A wrong barrier causes races, so it comes first.
    std::ranges::stable_sort(others, {},
                             [](const Fault& each) { return std::pair(each.kind == Fault::Kind::race, each.line()); });
    made.faults.insert(made.faults.end(), others.begin(), others.end());
    made.traffic = std::move(traffic);
    made.saw_all_races = device->saw_all_races;
    return header_lines_.for_user(std::move(made));
  }

  std::unique_ptr<cpu::Device> device;

 private:
  void add_cores() {
    pool_.emplace(threads_);
    while (std::ssize(cores_) < threads_) cores_.push_back(std::make_unique<cpu::Core>(*device));
  }

  void collect_printed() {
    std::map<std::int64_t, std::string> all;
    for (const auto& core : cores_) all.merge(core->notes.printed);
    for (const auto& [block, text] : all) printed_ += text;
  }

  void end_step() {
    collect_printed();
    if (step_ == 0 && !queue_.is_closed) writers_ = device->writers();
    device->swap_arrays();
    has_ended_ = queue_.is_closed || step_ + 1 == device->launch.steps;
    if (has_ended_) return;
    device->begin_step(++step_);
    for (const auto& core : cores_) core->forget_blocks();
    queue_.next = 0;
    step_seconds_ = 0;
  }

  void keep_deadline() {
    const std::optional<double> given = device->launch.deadline;
    const cpu::Block* first = nullptr;
    double stalled = 0;
    for (const auto& core : cores_) {
      const cpu::Block* block = core->first_block();
      if (block && (!first || block->number < first->number)) first = block;
      stalled = std::max(stalled, core->stalled_seconds());
    }
    const bool is_stalled = !given && stalled >= kUsualDeadline;
    if (!is_stalled && step_seconds_ < given.value_or(kUsualCpuDeadline)) return;
    lateness_ = {Fault::Kind::deadline};
    lateness_->text = fmt::format("The kernel was still running after {:g} s, so it was stopped.",
                                  given.value_or(std::floor(step_seconds_)));
    const LaunchShape& layout = device->launch.layout;
    lateness_->where = first ? first->busy_thread() : Whereabouts::of(0, queue_.next * layout.block.count(), layout);
    if (stalled > step_seconds_ / 2 || is_stalled) {
      lateness_->text += fmt::format(" It was {}. Look for a loop that never ends, or a thread that waits for another.",
                                     lateness_->where->text(layout));
    } else {
      lateness_->text += fmt::format(" The CPU had reached block {} of {}, so a smaller launch may end in time.",
                                     std::min(queue_.next.load(), queue_.count), queue_.count);
    }
    collect_printed();
    has_ended_ = true;
  }

  HeaderLines header_lines_;
  int threads_;
  std::optional<ThreadPool> pool_;
  std::vector<std::unique_ptr<cpu::Core>> cores_;
  cpu::BlockQueue queue_;
  std::int64_t step_ = 0;
  double step_seconds_ = 0;
  double all_seconds_ = 0;
  bool has_ended_ = false;
  std::optional<Fault> lateness_;
  std::string printed_;
  std::vector<std::vector<std::uint32_t>> writers_;  // in the first step
};

CpuRun::CpuRun(const Program& program, const Kernel& kernel, Launch launch, int threads)
    : state_(std::make_unique<State>(program, kernel, std::move(launch), threads)) {}
CpuRun::~CpuRun() = default;

bool CpuRun::advance(double seconds) { return state_->advance(seconds); }
double CpuRun::progress() const { return state_->progress(); }
std::vector<Array> CpuRun::arguments() const { return state_->device->arguments(); }
Outcome CpuRun::outcome() const { return state_->outcome(); }

Outcome run_on_cpu(const Program& program, const Kernel& kernel, Launch launch, int threads) {
  try {
    CpuRun run(program, kernel, std::move(launch), threads);
    run.advance(HUGE_VAL);
    return run.outcome();
  } catch (const InputError& error) {
    const auto* known = dynamic_cast<const cpu::Unsupported*>(&error);
    return {.failure = error.what(), .line = known ? known->line : 0};
  }
}

Recording record(const Program& program, const Kernel& kernel, Launch launch, std::int64_t block, int warp) {
  const std::unique_ptr<cpu::Device> device = make_device(program, kernel, std::move(launch));
  device->begin_step(0);
  Recording recording;
  recording.block = block;
  recording.warp = warp;
  cpu::Recorder recorder(recording);
  cpu::Notes notes(device->code);
  cpu::Block running(*device, notes, &recorder);
  running.start(block);
  recording.lanes = running.warps.at(warp).present;
  for (const Stopwatch watch; running.warps[warp].alive != 0 && !recording.is_cut_short;) {
    std::int64_t budget = 1024;
    running.run(budget);
    recording.is_cut_short = running.warps[warp].alive != 0 && (recorder.is_full() || watch.seconds() > kUsualDeadline);
  }
  cpu::sort_faults(notes.stopping);
  if (!notes.stopping.empty()) recording.failure = program.header_lines.users_text(notes.stopping[0].text);
  for (Recording::Step& step : recording.steps) step.line = program.header_lines.users_line(step.line);
  recording.go_to(0);
  return recording;
}

std::vector<Message> cpu_refusals(const Program& program) {
  std::vector<Message> refusals;
  const ptx::Module module = ptx::parse(program.ptx);
  for (const Kernel& kernel : program.kernels) {
    try {
      cpu::decode(module, kernel.symbol, {});
    } catch (const cpu::Unsupported& error) {
      refusals.push_back({std::max(1, error.line), "warning: " + refusal_of(kernel, error)});
    }
  }
  return refusals;
}

}  // namespace phasor::lab
