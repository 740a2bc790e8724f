#include <gtest/gtest.h>

#include "app/scene/files/files.h"
#include "tests/support/desktop.h"

// With no GPU.
namespace phasor::ui {
namespace {

TEST(Window, AKernelsMistakeIsMarkedAndItsWarpIsSteppedBothWays) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "k.cu", R"(//> k --block 64 --grid 1 a=range:4096
__global__ void k(int* a) {
  __shared__ int s[64];
  s[threadIdx.x] = a[threadIdx.x * 64] + 5;
  a[1 + threadIdx.x * 64] = s[63 - threadIdx.x];
})");
  const test::Desktop desktop({"k.cu"}, folder / "");
  ASSERT_TRUE(desktop.has("Nothing runs until you press Run"));
  desktop.press({"F5"});
  ASSERT_TRUE(desktop.has("A race: thread"));
  EXPECT_TRUE(desktop.has("marked line 4") && desktop.has("marked line 5"));
  desktop.click("Traffic");
  EXPECT_TRUE(desktop.has("32 sectors") && desktop.has("Global memory: 64 sectors in 2 requests, where 8 would do"));
  desktop.click("Step");
  ASSERT_TRUE(desktop.has("s[1] = 69"));
  ASSERT_TRUE(desktop.has("a[1] = 1"));
  desktop.press({"F8"});
  EXPECT_TRUE(desktop.has("a[1] = 0"));
  desktop.press({"F7"});
  EXPECT_TRUE(desktop.has("a[1] = 1"));
}

TEST(Window, TheLabStaysLiveWhileAKernelNeverEnds) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "k.cu", "__global__ void k(volatile int* a) {\n  while (a[0] >= 0) {}\n}\n");
  const test::Desktop desktop({"k.cu"}, folder / "");
  ASSERT_TRUE(desktop.has("It compiles"));
  desktop.press({"F5"});
  desktop.click("Launch");
  EXPECT_TRUE(desktop.has("1 block of 256 threads"));
  EXPECT_TRUE(desktop.has("The kernel was still running after 2 s") && desktop.has("marked line 2"));
  desktop.click("It is only long: wait for it");
  desktop.click("Stop");
  EXPECT_TRUE(desktop.has("You stopped the launch"));
}

TEST(Window, AnExerciseOpensByItsName) {
  const test::Desktop desktop({"exercise-reverse"});
  EXPECT_TRUE(desktop.has("A race: thread"));
}

TEST(Window, EachKernelOfTheGpuLessonGivesItsResult) {
  const test::Desktop desktop({"lesson-gpu"});
  const std::vector<std::string> told{"✓ Matches the host's result exactly",
                                      "3,907 blocks",
                                      "Of the 100 elements of cells, 4 were",
                                      "✓ Matches the host's result, but",
                                      "✓ Matches the host's result, but",
                                      "A race",
                                      "board, in shared memory",
                                      "✓ Matches the host's result to",
                                      "Global memory: 1,048,576 sectors"};
  for (int step = 2; const std::string& words : told) {
    const std::string place = std::to_string(step++) + " / ";
    while (!desktop.state().find(place)) desktop.press({"Next"});
    EXPECT_TRUE(desktop.has(words)) << place;
  }
}

}  // namespace
}  // namespace phasor::ui
