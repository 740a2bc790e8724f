#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "sim/core/platform/process.h"
#include "sim/lab/launch.h"
#include "sim/lab/program.h"

// A user's code is compiled, and run on a GPU, in other processes, since only ending one stops it if it never ends.
namespace phasor::lab {

// One thread may compile while another runs.
class Workers {
 public:
  // `program` is Phasor itself, whose `worker` command calls serve_compiler() or serve_launches().
  explicit Workers(std::string program) : program_(std::move(program)) {}

  // Any failure is among its messages.
  Program compile(Source source, int architecture, const std::stop_token& stop = {});

  // So that the first launch need not wait for it.
  void start_runner();
  Outcome run(const Program& program, const Kernel& kernel, const Launch& launch, const std::stop_token& stop = {});
  // One launch, for its `writers` alone. There are none if it is too large to trace.
  Outcome trace(const Program& program, const Kernel& kernel, const Launch& launch, const std::stop_token& stop = {});

 private:
  Outcome ask(const Program& program, const Kernel& kernel, const Launch& launch, bool tracing,
              const std::stop_token& stop);

  std::string program_;
  std::unique_ptr<ChildProcess> compiler_;
  std::unique_ptr<ChildProcess> runner_;
};

// These answer requests until the process that started this one goes.
void serve_compiler();
void serve_launches();

}  // namespace phasor::lab
