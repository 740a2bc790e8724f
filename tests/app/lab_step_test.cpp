#include <bit>

#include "tests/support/lab.h"

namespace phasor::lab {
namespace {

TEST_F(Lab, StepsShowEachRoundOfASumAndGoBack) {
  const std::string& text = example("shared-sum");
  const Program program = compile_text(text);
  const Launch launch = launch_of(text, program.kernels[0]);
  Recording recording = record(program, program.kernels[0], launch, 3, 0);
  const auto memory = [&](const char* name) -> const Recording::Memory& {
    return *std::ranges::find(recording.memories, name, &Recording::Memory::name);
  };
  std::vector<int> active;
  for (std::size_t i = 0; i < recording.steps.size(); ++i) {
    recording.go_to(i);
    if (recording.steps[i].line == 14) active.push_back(std::popcount(recording.steps[i].lanes));
  }
  EXPECT_EQ(active, (std::vector{32, 32, 32, 16, 8, 4, 2, 1}));
  long double sum = 0;
  for (std::size_t i = 768; i < 1024; ++i) sum += launch.arguments[0].at(i);
  EXPECT_EQ(memory("board").array.at(0), sum);
  EXPECT_EQ(memory("sums").array.at(3), sum);
  recording.go_to(0);
  EXPECT_EQ(memory("sums").array.at(3), 0);
  EXPECT_EQ(std::ranges::count(memory("board").writes, 0), 1024);
}

TEST_F(Lab, ARecordingEndsAtAMistakeAndIsCutShortInAnEndlessLoop) {
  const std::string& text = example("mistakes");
  const Program program = compile_text(text);
  const auto recording_of = [&](const char* name, int warp) {
    const Kernel& kernel = *program.find_kernel(name);
    return record(program, kernel, launch_of(text, kernel), 0, warp);
  };
  const Recording overrun = recording_of("one_too_many", 3);
  const Recording::Step& writing = overrun.steps.end()[-2];
  EXPECT_EQ(std::pair(writing.line, writing.lanes), std::pair(12, 0b11111U));
  EXPECT_EQ(overrun.steps.back().alive, ~0b10000U);
  EXPECT_TRUE(overrun.failure.starts_with("The kernel wrote past the end"));
  EXPECT_TRUE(recording_of("endless_loop", 0).is_cut_short);
}

}  // namespace
}  // namespace phasor::lab
