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

}  // namespace
}  // namespace phasor::lab
