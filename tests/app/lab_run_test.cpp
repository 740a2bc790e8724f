#include "app/lab/array_files.h"
#include "app/lab/findings.h"
#include "app/scene/files/files.h"
#include "sim/lab/trace.h"
#include "tests/support/lab.h"
#include "tests/support/scenes.h"

namespace phasor::lab {
namespace {

// The others run on a GPU if there is one, and else on the CPU.
using LabGpu = test::NeedsGpu;

TEST_F(Lab, EveryExampleMatchesTheHostInTheWorkbenchAndTheCommand) {
  Bench bench;
  for (const Example& each : examples()) {
    if (each.is_exercise()) continue;
    SCOPED_TRACE(each.name);
    bench.run_source(each.source);
    // These two are there to be wrong at first.
    if (each.name == "four-left-over" || each.name == "race") {
      EXPECT_TRUE(bench.verdict().text.starts_with("Differs")) << bench.verdict().text;
      each.name == "race" ? bench.pick("count_atomically") : bench.set(&Settings::grid, "7");
    }
    EXPECT_TRUE(bench.verdict().agrees) << bench.verdict().text;
    ASSERT_TRUE(bench.trace());
    EXPECT_EQ(bench.trace()->findings, Strings());
    const Finished run = kernel_command({each.name, "--name", bench.kernel()->name, "--grid", bench.settings().grid,
                                         "--steps", each.name == "yee" ? "300" : ""});
    EXPECT_EQ(run.status, 0);
    EXPECT_TRUE(run.says("Matches the host's result")) << run.text;
  }
}

TEST_F(Lab, TheFirstExampleGivesExactlyThreeTimesItsInputs) {
  io::write_file(folder / "scale.cu", example("times-three").substr(example("times-three").find("__global__")));
  const Finished run = kernel_command({folder / "scale.cu", "--name", "scale", "--grid", "1", "--block", "512", "--arg",
                                       "random:512", "--arg", "zeros:512", "--arg", "3", "--out", folder / "out"});
  ASSERT_EQ(run.status, 0) << run.text;
  const Array in = lab::parse_npy(test::contents_of(folder / "out/arg0.npy"));
  const Array out = lab::parse_npy(test::contents_of(folder / "out/arg1.npy"));
  ASSERT_EQ(out.count(), 512U);
  EXPECT_NE(in.at(0), in.at(511));
  for (std::size_t i = 0; i < 512; ++i) EXPECT_EQ(static_cast<float>(out.at(i)), 3 * static_cast<float>(in.at(i)));
}

TEST_F(Lab, AnArrayWithOnlyALengthIsDrawnInTheRowsThatItsKernelUses) {
  Bench bench;
  const auto extent = [&](const char* grid, const char* statement) {
    bench.run_source(fmt::format(
        "//> k --grid {} --block 4,4 a=zeros:210\n__global__ void k(float* a) {{"
        "int x = blockIdx.x * 4 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y, z = blockIdx.z; {} = 1; }}",
        grid, statement));
    const Launch& launch = bench.trace()->plan->launch;
    return extent_as_written(launch.layout, launch.arguments[0], bench.trace()->writers.at(0));
  };
  EXPECT_EQ(extent("4,4", "if (x < 14 && y < 15) a[y * 14 + x]"), (Triple{14, 15}));
  EXPECT_EQ(extent("3,3", "if (x > 0 && y > 1) a[y * 14 + x]"), (Triple{14, 15}));
  EXPECT_EQ(extent("2,2,5", "if (x < 7 && y < 6) a[(z * 6 + y) * 7 + x]"), (Triple{7, 6, 5}));
  EXPECT_EQ(extent("4,4", "if (x < 14 && y < 15) a[x * 15 + y]"), (Triple{16, 14}));  // by columns: the grid's own
}

TEST_F(Lab, ATraceSaysWhoWroteWhat) {
  Bench bench;
  bench.run_source(example("four-left-over"));
  EXPECT_EQ(bench.trace()->findings,
            Strings{"Of the 100 elements of cells, 4 were left unwritten, starting with cells[96]."});
  EXPECT_EQ(std::ranges::count(bench.printed(), '\n'), 6);
  bench.run_source(example("race"));
  bench.inspects = true;
  bench.settle();
  EXPECT_TRUE(!bench.gpu().usable ||
              bench.trace()->findings.at(0).starts_with("Several threads wrote total[0] without an atomic"));
  ASSERT_TRUE(bench.inspection());
  EXPECT_EQ(bench.inspection()->outcome.faults.at(0).kind, Fault::Kind::race);
  // Backwards, with values that were there already, by wide stores and narrow ones.
  bench.run_source(
      "//> k --grid 2,2 --block 4,2 a=zeros:128 b=zeros:40\nextern \"C\" __global__ void k(float* a, char* b) {\n"
      "int i = ((blockIdx.y * 2 + blockIdx.x) * 2 + threadIdx.y) * 4 + threadIdx.x;\n"
      "((float4*)a)[31 - i] = float4{}; if (i % 2) b[i] = 0; }");
  ASSERT_EQ(bench.trace()->writers.size(), 2U);
  for (unsigned i = 0; i < 128; ++i) EXPECT_EQ(Writer{bench.trace()->writers[0][i]}.thread(), 31 - i / 4);
  for (unsigned i = 0; i < 40; ++i) EXPECT_EQ(Writer{bench.trace()->writers[1][i]}.any(), i < 32 && i % 2 == 1);
}

TEST_F(LabGpu, BlockSizesAreTimed) {
  Bench bench;
  bench.run_source(example("million"));
  EXPECT_GT(bench.result()->outcome.registers, 0);
  EXPECT_EQ(bench.result()->outcome.occupancy, 1);
  bench.time_block_sizes();
  bench.settle();
  ASSERT_EQ(bench.timings().size(), 9U);
  EXPECT_EQ(bench.timings().back().threads, 1024);
}

TEST_F(Lab, MistakesAreExplainedAndHarmNeitherTheNextLaunchNorTheWaves) {
  const waves::Scene scene = test::scene_of(
      "domain = { size = [12, 8], cell = 0.05 }\nsource = [{ type = 'point', center = [0, 0], wavelength = 1 }]");
  waves::Run waves(test::best_processor(), scene);
  Bench bench;
  bench.run_source(example("mistakes"));
  const auto expect_recovery = [&](const std::string& words) {
    EXPECT_NE(bench.problem().find(words), std::string::npos) << bench.problem();
    const auto last = bench.result();
    ASSERT_TRUE(last);
    bench.pick("right");
    bench.set(&Settings::block, "256");
    EXPECT_NE(bench.result(), last);
    EXPECT_TRUE(bench.verdict().agrees);
    waves.advance(100);
  };
  bench.pick("endless_loop");
  expect_recovery("still running after 2 s");
  bench.pick("wild_pointer");
  expect_recovery("a wild pointer, or an index out of range. That was at line 19, in block 0, thread 0.");
  bench.set(&Settings::block, "2000");
  expect_recovery("2000 threads do not fit");
  bench.pick("one_too_many");
  EXPECT_EQ(bench.problem_line(), 12);
  expect_recovery(
      "wrote past the end of cells, at cells[100]; its last element is cells[99]. That was at line 12, in block 0, "
      "thread 100.");
  waves::Run undisturbed(test::best_processor(), scene);
  undisturbed.advance(400);
  EXPECT_EQ(waves.visible_field(), undisturbed.visible_field());
}

TEST_F(LabGpu, TheDeadlineIsForEachOfManySteps) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "k.cu",
                 "__global__ void k(int* a, int* b) { for (int i = 0; i < 10; ++i) __nanosleep(500000); }");
  const Finished run =
      kernel_command({folder / "k.cu", "--arg", "zeros:1", "--arg", "zeros:1", "--steps", "200", "--deadline", "0.2"});
  EXPECT_EQ(run.status, 0) << run.text;
}

}  // namespace
}  // namespace phasor::lab
