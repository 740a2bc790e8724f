#include "app/scene/files/files.h"
#include "tests/support/desktop.h"
#include "tests/support/lab.h"

namespace phasor::lab {
namespace {

TEST_F(Lab, AnErrorKeepsTheLastProgramAndItsControls) {
  Bench bench;
  bench.run_source(example("million"));
  bench.set(&Settings::block, "64");
  const auto plan = bench.plan();
  bench.type(example("million") + "oops");
  bench.settle();
  EXPECT_TRUE(bench.messages().at(0).is_error());
  EXPECT_EQ(bench.plan(), plan);
  bench.type("\n" + example("million"));
  bench.settle();
  EXPECT_EQ(bench.plan()->launch.layout, (LaunchShape{{15625}, {64}}));
  EXPECT_EQ(written_settings(bench.source_to_save(), *bench.kernel()).block, "64");
}

TEST_F(Lab, ASavedEndlessLoopOpensWithoutRunning) {
  Bench bench;
  bench.run_source(example("times-three"));
  bench.open("__global__ void spin(volatile int* a) { while (a[0] >= 0) {} }", {});
  bench.settle();
  EXPECT_TRUE(bench.plan());
  EXPECT_FALSE(bench.result());
  EXPECT_EQ(bench.problem(), "");
}

TEST_F(Lab, TheWindowMarksAnErrorFollowsAFileAndSavesWhatIsTyped) {
  // Lines are 14 pixels high from y = 58.
  const auto marks = [](int line) {
    return [line](const test::Screenshot& screen) {
      const auto warm = [&](int other) { return (screen.at({400, 51 + 14 * other}) >> 16U) > 0x30; };
      return warm(1) == (line == 1) && warm(2) == (line == 2) && warm(3) == (line == 3);
    };
  };
  io::write_file(folder / "k.cu", "__global__ void k(int* a) {\n  oops;\n}\n");
  const test::Desktop desktop({folder / "k.cu"});
  EXPECT_TRUE(desktop.shows(marks(2)));
  io::write_file(folder / "k.cu", "__global__ void k(int* a) {\n  *a = 1;\n}\n");
  EXPECT_TRUE(desktop.shows(marks(0)));
  desktop.click({300, 79});
  desktop.xdotool({"key", "--delay", "80", "Return", "b", "semicolon", "Escape"});
  EXPECT_TRUE(desktop.shows(marks(3)));
  EXPECT_TRUE(test::eventually([&] { return desktop.keeps_a_file_ending("kernel-1.cu"); }));
  desktop.xdotool({"key", "ctrl+s"});
  EXPECT_TRUE(test::eventually(
      [&] { return test::contents_of(folder / "k.cu") == "__global__ void k(int* a) {\n  *a = 1;\n  b;\n}\n"; }));
}

}  // namespace
}  // namespace phasor::lab
