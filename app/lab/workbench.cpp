#include "app/lab/workbench.h"

#include <utility>

#include "app/lab/examples.h"
#include "app/lab/findings.h"
#include "app/lab/fitting.h"
#include "app/lab/guesses.h"
#include "sim/core/errors.h"
#include "sim/core/platform/system.h"

namespace phasor::lab {
namespace {

constexpr double kFrameSeconds = 1.0 / 70;
constexpr int kSmallestTimedBlock = 4;
constexpr double kLongDeadline = 3600;
// A launch has this long to end before part of it is shown, or a change takes its place.
constexpr double kPatience = 0.25;
constexpr double kCpuSlice = kInBrowser ? 0.02 : 0.1;  // a browser's frames wait for it

// A stepped grid goes on `from` its last result.
Launch launch_from(const Plan& plan, const Result* from) {
  Launch next = plan.launch;
  if (from) {
    next.arguments = from->outcome.arguments;
    next.first_step = from->steps;
  }
  return next;
}

// What differs in `now` stays, unless it has changed from `before` to `after`.
void follow_changes(const Settings& before, const Settings& after, Settings& now) {
  for (const auto& [name, member] : kOptions) {
    if (before.*member != after.*member) now.*member = after.*member;
  }
  std::erase_if(now.values, [&](const auto& value) {
    const auto& [name, text] = value;
    return !after.values.contains(name) || !before.values.contains(name) ||
           before.values.at(name) != after.values.at(name);
  });
  now.values.insert(after.values.begin(), after.values.end());
}

}  // namespace

Workbench::Workbench(std::string program, CudaStatus gpu, std::function<void()> wake)
    : gpu_(std::move(gpu)), wake_(std::move(wake)), workers_(std::move(program)) {}

const Kernel* Workbench::kernel() const {
  if (!program_) return nullptr;
  const auto chosen = std::ranges::find(program_->kernels, symbol_, &Kernel::symbol);
  return chosen == program_->kernels.end() ? &program_->kernels.front() : &*chosen;
}

Settings Workbench::given_settings() const {
  const Choice& choice = choices_.at(kernel()->name);
  Settings given = choice.written;
  for (const auto& [name, text] : choice.now.values) {
    if (text != choice.first.values.at(name)) given.values[name] = text;
  }
  return given;
}

std::string Workbench::source_to_save() const {
  std::string text = source_;
  for (const Kernel& each : program_ ? std::span(program_->kernels) : std::span<const Kernel>()) {
    if (const Choice& choice = choices_.at(each.name); choice.now != choice.first)
      text = with_settings(text, each, choice.now);
  }
  return text;
}

void Workbench::open(std::string source, std::optional<std::filesystem::path> folder) {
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
  on_cpu_.reset();
  cpu_deadline_.reset();
  inspection_.reset();
  recording_.reset();
  messages_.clear();
  choices_.clear();
  timings_.clear();
  symbol_ = problem_ = printed_ = "";
}

void Workbench::type(std::string source) {
  source_ = std::move(source);
  uncompiled_ = true;
  problem_line_ = 0;
  cpu_deadline_.reset();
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
  live = playing = true;
  uncompiled_ = uncompiled_ || has_headers_;  // another editor may have changed one
  unplanned_ = program_ && !is_compiling();
}

void Workbench::run_patiently() {
  cpu_deadline_ = kLongDeadline;
  run();
}

void Workbench::stop() {
  on_cpu_.reset();
  live = false;
  problem_ = "You stopped the launch before its end.";
}

void Workbench::time_block_sizes() {
  timings_.clear();
  next_block_size_ = gpu_.usable && plan_ ? kSmallestTimedBlock : 0;
}

void Workbench::start(Job& job, std::function<Then()> work) {
  job.done = false;
  job.opening = opening_;
  job.age = {};
  job.result =
      std::async(kInBrowser ? std::launch::deferred : std::launch::async, [this, &job, work = std::move(work)] {
        Then then;
        try {
          then = work();
        } catch (const std::exception& error) {
          then = [this, text = std::string(error.what())] {
            problem_ = text;
            next_block_size_ = 0;
            on_cpu_.reset();
          };
        }
        job.done = true;
        wake_();
        return then;
      });
  if (kInBrowser) job.result.wait();
}

bool Workbench::collect(Job& job) const {
  if (!job.result.valid() || !job.done) return false;
  const Then then = job.result.get();
  if (job.opening == opening_) then();
  return true;
}

void Workbench::take(Program program, const std::string& source) {
  messages_ = program.messages;

  const std::vector<Message> mistakes = mistakes_in_settings(source, program);
  messages_.insert(messages_.end(), mistakes.begin(), mistakes.end());
  if (!program.compiled || !mistakes.empty()) return;
  for (const Kernel& each : program.kernels) {
    const Settings written = written_settings(source, each);
    const Settings first = completed(written, each, folder_.value_or(""));
    Choice& choice = choices_[each.name];
    follow_changes(choice.first, first, choice.now);
    choice = {written, first, choice.written == written ? choice.now : first};
  }
  if (symbol_.empty()) symbol_ = first_kernel(program, source).symbol;
  // A kernel whose parameters have changed has a new symbol.
  if (const Kernel* before = kernel(); before && std::ranges::count(program.kernels, symbol_, &Kernel::symbol) == 0) {
    const auto same = std::ranges::find(program.kernels, before->name, &Kernel::name);
    if (same != program.kernels.end()) symbol_ = same->symbol;
  }
  compiled_source_ = source;
  program_ = std::make_shared<const Program>(std::move(program));
  unplanned_ = true;
}

Workbench::Then Workbench::make_plan(Plan plan, const std::filesystem::path& folder, bool may_run) {
  const Settings before = plan.settings;
  if (may_run) plan.settings = fitted(before, plan.given, *plan.program, plan.kernel, folder);
  plan.launch = make_launch(plan.kernel, plan.settings, folder);
  return [this, before, made = std::make_shared<const Plan>(std::move(plan))] {
    // The controls show what was fitted, as the lab's own guess.
    if (Choice& choice = choices_.at(made->kernel.name); choice.now == before) {
      follow_changes(before, made->settings, choice.first);
      choice.now = made->settings;
    }
    plan_ = made;
    problem_.clear();
    timings_.clear();
    next_block_size_ = problem_line_ = 0;
    on_cpu_.reset();
    unrun_ = live;
  };
}

void Workbench::launch(const std::shared_ptr<const Result>& from) {
  if (!gpu_.usable) {
    on_cpu_ = std::make_shared<CpuLaunch>(plan_, from, cpu_deadline_);
    return start(working_, [this, going = on_cpu_] { return advance_on_cpu(going); });
  }
  start(working_, [this, plan = plan_, from] {
    return conclude(plan, from,
                    workers_.run(*plan->program, plan->kernel, launch_from(*plan, from.get()), stop_.get_token()));
  });
}

Workbench::Then Workbench::advance_on_cpu(const std::shared_ptr<CpuLaunch>& going) {
  const Plan& plan = *going->plan;
  Outcome outcome;
  try {
    if (!going->run) {
      Launch next = launch_from(plan, going->from.get());
      next.deadline = going->deadline;
      going->run =
          std::make_unique<CpuRun>(*plan.program, plan.kernel, std::move(next), kInBrowser ? 1 : usable_cores());
    }
    if (going->run->advance(kCpuSlice)) {
      const auto has_rows = [](const Array& each) {
        return each.shape.size() > 1 && each.bytes.size() < kMostBytes / 8;
      };
      const bool shows = !gpu_.usable && !going->from && going->age.seconds() > kPatience &&
                         std::ranges::any_of(plan.launch.arguments, has_rows);
      auto part = shows ? std::make_shared<const Result>(going->plan, Outcome{.arguments = going->run->arguments()},
                                                         std::nullopt, 0, false)
                        : nullptr;
      return [this, part, share = going->run->progress()] {
        progress_ = share;
        if (part) result_ = part;
      };
    }
    outcome = going->run->outcome();
  } catch (const InputError& error) {
    outcome.failure = error.what();
  }
  going->run.reset();
  if (!gpu_.usable) return conclude(going->plan, going->from, std::move(outcome));
  return [this, made = std::make_shared<const Result>(going->plan, std::move(outcome))] {
    on_cpu_.reset();
    inspection_ = made;
  };
}

Workbench::Then Workbench::conclude(const std::shared_ptr<const Plan>& plan, const std::shared_ptr<const Result>& from,
                                    Outcome outcome) {
  own_up_to_guess(outcome, plan->kernel, plan->given);
  auto made =
      std::make_shared<Result>(plan, std::move(outcome), std::nullopt, (from ? from->steps : 0) + plan->launch.steps);
  if (made->outcome.failure.empty()) {
    const Reference reference{plan->settings.verify, plan->program.get(), plan->source};
    made->verdict = from && !(from->verdict && from->verdict->agrees)
                        ? from->verdict
                        : verify(reference, plan->kernel, launch_from(*plan, from.get()), made->outcome);
  }
  std::shared_ptr<const Trace> trace;
  if (!from && !made->outcome.writers.empty()) {
    std::vector<std::string> findings = describe_writers(plan->kernel, made->outcome.writers);
    trace = std::make_shared<const Trace>(plan, std::move(made->outcome.writers), std::move(findings));
  }
  return [this, made, trace, is_first = !from] {
    take_result(made, is_first);
    if (trace) trace_ = trace;
  };
}

void Workbench::take_result(const std::shared_ptr<const Result>& made, bool is_first) {
  on_cpu_.reset();
  progress_ = 0;
  if (!gpu_.usable) inspection_ = made;
  problem_ = made->outcome.failure;
  problem_line_ = is_compiling() ? 0 : made->outcome.line;
  if (is_first || !made->outcome.printed.empty()) printed_ = made->outcome.printed;
  if (!problem_.empty()) return;
  result_ = made;
  untraced_ = is_first && gpu_.usable;
}

bool Workbench::wants_recording() const {
  return live && plan_ && followed_ && (recorded_plan_ != plan_ || recorded_warp_ != followed_);
}

// A stepped grid is recorded from where it has got to.
void Workbench::start_recording() {
  recorded_warp_ = followed_.value_or(recorded_warp_);
  if (std::exchange(recorded_plan_, plan_) != plan_) recording_.reset();
  const bool goes_on = result_ && result_->plan == plan_ && result_->is_whole && !plan_->settings.steps.empty();
  start(working_, [this, plan = plan_, from = goes_on ? result_ : nullptr, wanted = recorded_warp_]() -> Then {
    const LaunchShape& layout = plan->launch.layout;
    auto made = std::make_shared<Recording>();
    try {
      *made =
          record(*plan->program, plan->kernel, launch_from(*plan, from.get()),
                 std::min(wanted.first, layout.grid.count() - 1), std::min(wanted.second, layout.warps_in_block() - 1));
    } catch (const InputError& error) {
      made->failure = error.what();
    }
    return [this, made] { recording_ = made; };
  });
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
  const bool stepping = live && playing && !followed_ && problem_.empty() && result_ && result_->plan == plan_ &&
                        !plan_->settings.steps.empty();
  const auto go_on = [this] { start(working_, [this, going = on_cpu_] { return advance_on_cpu(going); }); };
  if (std::exchange(unrun_, false)) {
    launch(nullptr);
  } else if (on_cpu_ && (on_cpu_->age.seconds() < kPatience || !(unplanned_ || wants_recording()))) {
    go_on();
  } else if (std::exchange(unplanned_, false)) {
    start(working_, [this, plan = Plan{program_, *kernel(), settings(), {}, compiled_source_, given_settings()},
                     folder = folder_.value_or(""), may_run = live] { return make_plan(plan, folder, may_run); });
  } else if (wants_recording()) {
    start_recording();
  } else if (gpu_.usable && live && plan_ && !inspection() && (inspects || !plan_->settings.budget.empty())) {
    on_cpu_ = std::make_shared<CpuLaunch>(plan_, nullptr, cpu_deadline_);
    go_on();
  } else if (untraced_ && !is_compiling() && problem_.empty()) {
    untraced_ = false;
    start(working_, [this, plan = result_->plan] { return find_writers(plan); });
  } else if (next_block_size_ > 0) {
    start(working_, [this, plan = plan_, threads = next_block_size_] { return time_blocks(plan, threads); });
  } else if (stepping && since_step_.seconds() >= kFrameSeconds) {
    since_step_ = {};
    launch(result_);
  }
}

bool Workbench::collect() {
  const bool has_compiled = collect(compiling_);
  return collect(working_) || has_compiled;
}

void Workbench::start_compiling() {
  uncompiled_ = false;
  start(compiling_, [this, text = source_, folder = folder_]() -> Then {
    Program made;
    bool has_headers = false;
    try {
      const Source source = source_in(folder, text);
      has_headers = std::ranges::any_of(source.origins, [](const LineOrigin& each) { return !each.file.empty(); });
      made = kInBrowser ? prebuilt_program(text)
                        : workers_.compile(source, gpu_.usable ? gpu_.architecture : kNoGpu, stop_.get_token());
    } catch (const InputError& error) {
      made.messages = {{1, std::string("error: ") + error.what()}};
    }
    return [this, made = std::move(made), text, has_headers] {
      has_headers_ = has_headers;
      take(made, text);
    };
  });
}

double Workbench::proceed() {
  if (gpu_.usable && !std::exchange(has_runner_, true)) workers_.start_runner();
  if (uncompiled_ && !compiling_.result.valid() &&
      (since_typed_.seconds() >= kPause || (!program_ && messages_.empty())))
    start_compiling();
  if (!working_.result.valid()) start_next();
  if (uncompiled_ && !compiling_.result.valid()) return std::max(0.0, kPause - since_typed_.seconds());
  if (kInBrowser && !is_idle()) return 0;
  const bool steps = live && playing && !followed_ && plan_ && !plan_->settings.steps.empty() && problem_.empty();
  return steps ? kFrameSeconds : HUGE_VAL;
}

}  // namespace phasor::lab
