#include "app/lab/workbench.h"

#include <utility>

#include "app/lab/findings.h"

namespace phasor::lab {
namespace {

constexpr double kFrameSeconds = 1.0 / 70;
constexpr int kSmallestTimedBlock = 4;

}  // namespace

Workbench::Workbench(std::string program, CudaStatus gpu, std::function<void()> wake)
    : gpu_(std::move(gpu)), wake_(std::move(wake)), workers_(std::move(program)) {}

const Kernel* Workbench::kernel() const {
  if (!program_) return nullptr;
  const auto chosen = std::ranges::find(program_->kernels, symbol_, &Kernel::symbol);
  return chosen == program_->kernels.end() ? &program_->kernels.front() : &*chosen;
}

std::string Workbench::source_to_save() const {
  std::string text = source_;
  for (const Kernel& each : program_ ? std::span(program_->kernels) : std::span<const Kernel>()) {
    if (const Choice& choice = choices_.at(each.name); choice.now != choice.first)
      text = with_settings(text, each, choice.now);
  }
  return text;
}

void Workbench::open(std::string source, std::filesystem::path folder) {
  ++opening_;
  source_ = std::move(source);
  folder_ = std::move(folder);
  uncompiled_ = playing = true;
  live = unplanned_ = unrun_ = untraced_ = false;
  next_block_size_ = problem_line_ = 0;
  program_.reset();
  plan_.reset();
  result_.reset();
  trace_.reset();
  messages_.clear();
  choices_.clear();
  timings_.clear();
  symbol_ = problem_ = printed_ = "";
}

void Workbench::type(std::string source) {
  source_ = std::move(source);
  uncompiled_ = true;
  problem_line_ = 0;
  since_typed_ = {};
}

void Workbench::choose(const std::string& symbol) {
  symbol_ = symbol;
  unplanned_ = true;
}

void Workbench::change(Settings settings) {
  choices_.at(kernel()->name).now = std::move(settings);
  unplanned_ = true;
}

void Workbench::run() {
  live = playing = gpu_.usable;
  unplanned_ = program_ && !is_compiling();
}

void Workbench::time_block_sizes() {
  timings_.clear();
  next_block_size_ = gpu_.usable && plan_ ? kSmallestTimedBlock : 0;
}

void Workbench::start(Job& job, std::function<Then()> work) {
  job.done = false;
  job.opening = opening_;
  job.age = {};
  job.result = std::async(std::launch::async, [this, &job, work = std::move(work)] {
    Then then;
    try {
      then = work();
    } catch (const std::exception& error) {
      then = [this, text = std::string(error.what())] {
        problem_ = text;
        next_block_size_ = 0;
      };
    }
    job.done = true;
    wake_();
    return then;
  });
}

void Workbench::collect(Job& job) const {
  if (!job.result.valid() || !job.done) return;
  const Then then = job.result.get();
  if (job.opening == opening_) then();
}

void Workbench::take(Program program, const std::string& source) {
  messages_ = program.messages;
  const std::vector<Message> mistakes = mistakes_in_settings(source, program);
  messages_.insert(messages_.end(), mistakes.begin(), mistakes.end());
  if (!program.compiled || !mistakes.empty()) return;
  for (const Kernel& each : program.kernels) {
    const Settings written = written_settings(source, each);
    Choice& choice = choices_[each.name];
    if (choice.written != written) choice = {written, written, written};
    guess_values(each, choice.first);
    guess_values(each, choice.now);
  }
  // A kernel whose parameters have changed has a new symbol.
  if (const Kernel* before = kernel(); before && std::ranges::count(program.kernels, symbol_, &Kernel::symbol) == 0) {
    const auto same = std::ranges::find(program.kernels, before->name, &Kernel::name);
    if (same != program.kernels.end()) symbol_ = same->symbol;
  }
  program_ = std::make_shared<const Program>(std::move(program));
  unplanned_ = true;
}

Workbench::Then Workbench::make_plan(Plan plan, const std::filesystem::path& folder) {
  plan.launch = make_launch(plan.kernel, plan.settings, folder);
  return [this, made = std::make_shared<const Plan>(std::move(plan))] {
    plan_ = made;
    problem_.clear();
    timings_.clear();
    next_block_size_ = problem_line_ = 0;
    unrun_ = live;
  };
}

// A stepped grid goes on `from` its last result.
Workbench::Then Workbench::launch(const std::shared_ptr<const Plan>& plan, const std::shared_ptr<const Result>& from) {
  Launch next = plan->launch;
  if (from) {
    next.arguments = from->outcome.arguments;
    next.first_step = from->steps;
  }
  auto made = std::make_shared<Result>(plan, workers_.run(*plan->program, plan->kernel, next, stop_.get_token()),
                                       std::nullopt, next.first_step + next.steps);
  if (made->outcome.failure.empty()) {
    made->verdict = from && !(from->verdict && from->verdict->agrees)
                        ? from->verdict
                        : verify(plan->settings.verify, plan->kernel, next, made->outcome);
  }
  return [this, made, first = !from] {
    problem_ = made->outcome.failure;
    problem_line_ = is_compiling() ? 0 : made->outcome.line;
    if (first || !made->outcome.printed.empty()) printed_ = made->outcome.printed;
    if (!problem_.empty()) return;
    result_ = made;
    untraced_ = first;
  };
}

Workbench::Then Workbench::find_writers(const std::shared_ptr<const Plan>& plan) {
  Outcome outcome = workers_.trace(*plan->program, plan->kernel, plan->launch, stop_.get_token());
  std::vector<std::string> findings = describe_writers(plan->kernel, outcome.writers);
  if (outcome.writers.size() != plan->kernel.parameters.size())
    findings = {"This launch could not be traced, so its drawing shows only the usual index."};
  return [this, made = std::make_shared<const Trace>(plan, std::move(outcome.writers), std::move(findings))] {
    trace_ = made;
  };
}

Workbench::Then Workbench::time_blocks(const std::shared_ptr<const Plan>& plan, int threads) {
  Launch other = plan->launch;
  other.layout = other.layout.with_blocks_of(threads);
  other.steps = 1;
  const Outcome outcome = workers_.run(*plan->program, plan->kernel, other, stop_.get_token());
  if (!outcome.failure.empty())
    throw std::runtime_error("With blocks of " + std::to_string(threads) + ": " + outcome.failure);
  return [this, threads, seconds = outcome.seconds] {
    if (threads != next_block_size_) return;
    timings_.push_back({threads, seconds});
    next_block_size_ = threads < kMostThreadsInBlock ? 2 * threads : 0;
  };
}

// The newest result comes first, and what explains it after.
void Workbench::start_next() {
  const bool stepping =
      live && playing && problem_.empty() && result_ && result_->plan == plan_ && !plan_->settings.steps.empty();
  if (std::exchange(unrun_, false)) {
    start(working_, [this, plan = plan_] { return launch(plan, nullptr); });
  } else if (std::exchange(unplanned_, false)) {
    start(working_, [this, plan = Plan{program_, *kernel(), settings(), {}}, folder = folder_] {
      return make_plan(plan, folder);
    });
  } else if (untraced_ && !is_compiling() && problem_.empty()) {
    untraced_ = false;
    start(working_, [this, plan = result_->plan] { return find_writers(plan); });
  } else if (next_block_size_ > 0) {
    start(working_, [this, plan = plan_, threads = next_block_size_] { return time_blocks(plan, threads); });
  } else if (stepping && since_step_.seconds() >= kFrameSeconds) {
    since_step_ = {};
    start(working_, [this, plan = plan_, from = result_] { return launch(plan, from); });
  }
}

void Workbench::collect() {
  collect(compiling_);
  collect(working_);
}

double Workbench::proceed() {
  if (gpu_.usable && !std::exchange(has_runner_, true)) workers_.start_runner();
  if (uncompiled_ && !compiling_.result.valid() &&
      (since_typed_.seconds() >= kPause || (!program_ && messages_.empty()))) {
    uncompiled_ = false;
    start(compiling_, [this, source = source_]() -> Then {
      Program made = workers_.compile(source, gpu_.usable ? gpu_.architecture : kOldestArchitecture, stop_.get_token());
      return [this, made = std::move(made), source] { take(made, source); };
    });
  }
  if (!working_.result.valid()) start_next();
  if (uncompiled_ && !compiling_.result.valid()) return std::max(0.0, kPause - since_typed_.seconds());
  const bool steps = live && playing && plan_ && !plan_->settings.steps.empty() && problem_.empty();
  return steps ? kFrameSeconds : HUGE_VAL;
}

}  // namespace phasor::lab
