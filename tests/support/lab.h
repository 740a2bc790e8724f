#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <thread>

#include "app/lab/examples.h"
#include "app/lab/guesses.h"
#include "app/lab/workbench.h"
#include "sim/core/text.h"
#include "tests/support/process.h"

namespace phasor::lab {

using Strings = std::vector<std::string>;

class Lab : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!kCudaBuilt) GTEST_SKIP() << "needs NVRTC";
  }

  test::TemporaryFolder folder;
};

struct Finished {
  int status = 0;
  std::string text;  // all that it printed

  [[nodiscard]] bool says(const std::string& words) const { return text.find(words) != std::string::npos; }
};

inline Finished kernel_command(Strings arguments) {
  arguments.insert(arguments.begin(), {test::phasor_program(), "kernel"});
  test::Process process(arguments);
  const int status = process.wait();
  return {status, process.out() + process.err()};
}

inline const std::string& example(std::string_view name) { return find_example(name)->source; }

inline std::string sample(const std::string& name) { return read_source(PHASOR_SOURCE "/tests/app/samples/" + name); }

inline std::string settings_lines(std::string_view text) {
  std::string lines;
  for (const std::string_view line : lines_of(text)) lines += setting_in(line) ? std::string(line) + '\n' : "";
  return lines;
}

inline Program compile_text(std::string_view text, int architecture = kNoGpu) {
  return compile(gather_source(text), architecture);
}

inline Launch launch_of(std::string_view text, const Kernel& kernel) {
  return make_launch(kernel, completed(written_settings(text, kernel), kernel), {});
}

// Its first kernel, on the CPU.
inline Outcome run_text(const std::string& text) {
  const Program program = compile_text(text);
  if (!program.compiled) throw std::runtime_error(program.messages.at(0).text);
  return run_on_cpu(program, program.kernels[0], launch_of(text, program.kernels[0]), 2);
}

inline Strings signatures(const std::string& source) {
  const Program program = compile_text(source);
  Strings all;
  for (const Message& message : program.messages) all.push_back(fmt::format("{}: {}", message.line, message.text));
  for (const Kernel& kernel : program.kernels) all.push_back(kernel.signature());
  return all;
}

// As the window uses it.
class Bench : public Workbench {
 public:
  Bench() : Workbench(test::phasor_program(), probe_cuda(), [] {}) { playing = false; }

  void settle() {
    for (collect(); !is_idle() || (proceed(), !is_idle()); collect()) {
      proceed();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }

  void run_source(const std::string& source) {
    open(source, {});
    run();
    playing = false;
    settle();
  }

  void pick(const std::string& name) {
    choose(std::ranges::find(program()->kernels, name, &Kernel::name)->symbol);
    settle();
  }

  void set(std::string Settings::* option, const std::string& text) {
    Settings other = settings();
    other.*option = text;
    change(other);
    settle();
  }

  [[nodiscard]] Verdict verdict() const {
    return result() ? result()->verdict.value_or(Verdict{}) : Verdict{false, problem()};
  }
};

}  // namespace phasor::lab
