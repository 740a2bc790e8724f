#include "sim/lab/worker.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "sim/core/processor.h"
#include "sim/lab/archive.h"
#include "sim/lab/runner.h"
#include "sim/lab/trace.h"

namespace phasor::lab {
namespace {

constexpr int kCompileSeconds = 20;
constexpr std::uint64_t kCompileBytes = std::uint64_t{4} << 30U;
constexpr double kSpareSeconds = 60;  // the runner keeps a launch's deadline itself

}  // namespace

Program Workers::compile(Source source, int architecture, const std::stop_token& stop) {
  Program program;
  try {
    if (!compiler_) compiler_ = std::make_unique<ChildProcess>(std::vector<std::string>{program_, "worker", "compile"});
    Archive(compiler_->channel())(source, architecture);
    Archive(compiler_->channel(), {kCompileSeconds + 1, stop})(program);
  } catch (const Silence&) {
    compiler_.reset();
    program = {.messages = {{1, fmt::format("error: the compiler gave up; it may take {} seconds and {} GB",
                                            kCompileSeconds, kCompileBytes >> 30U)}}};
  }
  return program;
}

void Workers::start_runner() {
  if (!runner_) runner_ = std::make_unique<ChildProcess>(std::vector<std::string>{program_, "worker", "launch"});
}

Outcome Workers::ask(const Program& program, const Kernel& kernel, const Launch& launch, bool tracing,
                     const std::stop_token& stop) {
  start_runner();
  Task task{program.ptx, program.cubin, kernel, tracing};
  Outcome outcome;
  try {
    Archive(runner_->channel())(task, const_cast<Launch&>(launch));  // sending changes nothing
    Archive(
        runner_->channel(),
        {kSpareSeconds + launch.deadline.value_or(kUsualDeadline) * static_cast<double>(launch.steps), stop})(outcome);
  } catch (const Silence&) {
    outcome = {.failure = "The process that runs kernels stopped without an answer. The next launch gets a new one.",
               .spoiled = true};
  }
  outcome.printed = runner_->take_output(kMostPrinted);
  outcome = program.header_lines.for_user(std::move(outcome));
  if (!outcome.spoiled) return outcome;
  runner_.reset();
  if (!stop.stop_requested()) start_runner();
  return outcome;
}

Outcome Workers::run(const Program& program, const Kernel& kernel, const Launch& launch, const std::stop_token& stop) {
  return ask(program, kernel, launch, false, stop);
}

Outcome Workers::trace(const Program& program, const Kernel& kernel, const Launch& launch,
                       const std::stop_token& stop) {
  if (launch.layout.threads() >= Writer::kMostThreads) return {};
  return ask(program, kernel, launch, true, stop);
}

void serve_compiler() {
  const Channel parent = Channel::to_parent();
  limit_memory(kCompileBytes);
  while (true) {
    Source source;
    int architecture = 0;
    Archive(parent, {})(source, architecture);
    end_process_after(kCompileSeconds);
    Program program;
    try {
      program = compile(source, architecture);
    } catch (const std::exception& error) {
      program.messages = {{1, fmt::format("error: {}", error.what())}};
    }
    end_process_after(0);
    (Archive(parent))(program);
  }
}

void serve_launches() {
  if constexpr (kCudaBuilt) {
    const Channel parent = Channel::to_parent();
    Runner runner;
    while (true) {
      Task task;
      Launch launch;
      Archive(parent, {})(task, launch);
      Outcome outcome = runner.run(task, std::move(launch));
      std::fflush(stdout);
      try {
        (Archive(parent))(outcome);
      } catch (const Silence&) {
        std::_Exit(1);
      }
      // Tidying up would wait for a kernel that may never end.
      if (outcome.spoiled) std::_Exit(0);
    }
  }
}

}  // namespace phasor::lab
