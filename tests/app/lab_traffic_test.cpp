#include "tests/support/lab.h"

namespace phasor::lab {
namespace {

struct Counted {
  const char* kernel;
  int sectors;
  int conflicts;
};

// From ncu on an H100, for samples/traffic.cu as nvcc builds it. docs/lab.md names the counters.
constexpr auto kByNcu = std::to_array<Counted>({{"copy", 64, 0},
                                                {"shifted", 72, 0},
                                                {"strided", 320, 0},
                                                {"scattered", 212, 0},
                                                {"vectors", 320, 0},
                                                {"diverging", 128, 0},
                                                {"column", 64, 112},
                                                {"halving", 33, 105},
                                                {"bytes", 64, 16},
                                                {"doubles", 320, 16},
                                                {"doubles_in_pairs", 320, 0},
                                                {"doubles_by_halves", 320, 0},
                                                {"quads", 640, 32},
                                                {"quads_in_pairs", 640, 48},
                                                {"quads_alike", 640, 0},
                                                {"merged", 160, 0}});

TEST_F(Lab, SectorsAndBankConflictsAreThoseThatNcuCounts) {
  const Program program = compile_text(sample("traffic.cu"));
  for (const auto& [name, sectors, conflicts] : kByNcu) {
    const Kernel& kernel = *program.find_kernel(name);
    const Launch launch = make_launch(kernel, {.grid = "1", .values = {{"a", "zeros:8192"}, {"b", "zeros:8192"}}}, {});
    const LineTraffic total = run_on_cpu(program, kernel, launch, 1).traffic.value_or(Traffic{}).total;
    EXPECT_EQ(total.sectors(), sectors) << name;
    EXPECT_EQ(total.bank_conflicts(), conflicts) << name;
  }
}

TEST_F(Lab, EachLineHasItsOwnTrafficAndItsWorstRequest) {
  const Outcome outcome = run_text(R"(//> k --grid 3 --block 64 a=zeros:4096 b=zeros:192
__global__ void k(const float* a, float* b) {
  int i = blockIdx.x * 64 + threadIdx.x;
  float x = a[blockIdx.x == 2 ? 8 * i : i];
  if (i % 64 < 8 + x)
    b[i] = 1;
})");
  const std::map<int, LineTraffic> lines = outcome.traffic.value_or(Traffic{}).lines;
  const Requests& reads = lines.at(4).global;
  EXPECT_EQ(std::tuple(reads.count, reads.actual, reads.least), std::tuple(6, 4 * 4 + 2 * 32, 6 * 4));
  EXPECT_EQ(std::tuple(reads.worst.array, reads.worst.block, reads.worst.request.offsets[1]),
            std::tuple("a", 2, 129 * 32));
  EXPECT_EQ(std::pair(lines.at(5).branches.count, lines.at(5).branches.divergent),
            std::pair(std::int64_t{6}, std::int64_t{3}));
  EXPECT_EQ(lines.at(6).sectors(), 3);
  EXPECT_EQ(lines.at(6).busy(), 0.25);
}

}  // namespace
}  // namespace phasor::lab
