#include <nlohmann/json.hpp>

#include "app/scene/files/files.h"
#include "sim/core/text.h"
#include "tests/support/faulty_kernels.h"
#include "tests/support/lab.h"
#include "tests/support/scenes.h"

// What the CPU finds. That right kernels get no finding is in lab_oracle_test.cpp.
namespace phasor::lab {
namespace {

// The body's first line is line 1. There are two blocks of 64 threads.
Outcome run_body(const std::string& body) {
  return run_text(
      "__global__ void k(int* a, int* b, int n) { __shared__ int s[64]; int t = threadIdx.x, i = blockIdx.x * 64 + "
      "t; " +
      body + "\n}\n//> k --grid 2 --block 64 a=range:128 b=zeros:128 n=100\n");
}

// Such as "race 2 1", with the line and the other thread's.
Strings faults_in(const Outcome& outcome) {
  Strings all;
  for (const Fault& fault : outcome.faults)
    all.push_back(fmt::format("{} {}{}", name_of(fault.kind), fault.line(),
                              fault.other ? fmt::format(" {}", fault.other->line) : ""));
  return all;
}

void expect_faults(const std::vector<std::pair<std::string, Strings>>& cases) {
  for (const auto& [body, expected] : cases) EXPECT_EQ(faults_in(run_body(body)), expected) << body;
}

TEST_F(Lab, PlantedRacesAreFoundOnTheirLines) {
  expect_faults({
      {"s[t] = a[i];\nb[i] = s[63 - t];", {"race 2 1"}},
      {"s[t] = a[i];\nb[i] = s[t ^ 1];", {"race 2 1"}},
      {"s[t] = a[i]; __syncwarp();\nb[i] = s[t ^ 32];", {"race 2 1"}},
      {"s[t] = a[i]; __syncwarp(0xffff << t % 32 / 16 * 16);\nb[i] = s[t ^ 16];", {"race 2 1"}},
      {"s[t] = a[i]; __syncthreads();\nb[i] = s[63 - t];\ns[t] = 0; __syncthreads(); b[i] += s[1];", {"race 2 3"}},
      {"s[t] = a[i]; __syncthreads();\nb[i] = s[5];\nif (t == 63) s[5] = 7; __syncthreads(); b[i] += s[t];",
       {"race 2 3"}},
      {"s[t] = a[i]; __syncthreads(); for (int d = 32; d > 0; d /= 2)\nif (t < d) s[t] += s[t + d];\nif (t == 0) b[i] "
       "= s[0];",
       {"race 2 2"}},
      {"s[t] = 0;\natomicAdd(s + (t + 32) % 64, 1); __syncthreads(); b[i] = s[t];", {"race 2 1"}},
      {"s[t] = 0; __syncthreads(); atomicAdd(s, 1);\nif (t == 63) b[i] = s[0];", {"race 2 1"}},
      {"if (t == 0) s[0] = 0;\natomicAdd(s, 1); __syncthreads(); b[i] = s[0];", {"race 2 1"}},
      {"if (t == 0) s[0] = 0; __syncwarp();\natomicAdd(s, 1); __syncthreads(); b[i] = s[0];", {"race 2 1"}},
      {"if (i == 0) b[0] = 0;\natomicAdd(b, 1);", {"race 2 1"}},
      {"if (i == 0) b[0] = 0; __syncthreads();\natomicAdd(b, 1);", {"race 2 1"}},
      {"if (t == 0) b[i] = 0; __syncthreads(); atomicAdd(b + i - t, 1);\nif (t == 9) a[i] = b[i - t];", {"race 2 1"}},
      {"int old = a[0], seen; do old = atomicCAS(a, seen = old, old + i); while (old != seen);\ns[t] = t;\nb[i] = s[63 "
       "- t];",
       {"race 3 2"}},
      {"int h = 0; while (atomicCAS(a + h, 0, 7) % 7 != 0) h = (h + 1) % n;\nb[h] += 1;", {"race 2 2"}},
      {"b[0] = i;", {"race 1 1"}},
      {"if (t == 0) b[0] += 1;", {"race 1 1"}},
      {"b[i] = i; __syncthreads();\na[i] = b[127 - i];", {"race 2 1"}},
      {"if (i > 0)\na[i] = a[i - 1];", {"race 2 2"}},
      {"((char*)b)[i] = 1;\nif (i == 5) a[0] = b[9];", {"race 2 1"}},
  });
  const Fault fault = run_body("if (i == 3) a[7] = 0;\nif (i == 70) b[0] = a[7];").faults.at(0);
  EXPECT_TRUE(fault.text.starts_with(
      "A race: thread 6 of block 1 read a[7] at line 2, and thread 3 of block 0 wrote it at line 1."))
      << fault.text;
}

TEST_F(Lab, AReadThatPreparesAnAtomicIsNoRaceWhereverItIs) {
  for (const std::string place : {"b[0]", "b[5]", "b[i % 4 + 1]", "(b + n)[-3]"}) {
    expect_faults({
        {fmt::format("if (a[i] > {0}) atomicMax(&{0}, a[i]);", place), {}},
        {fmt::format("int old = {0}, seen; do old = atomicCAS(&{0}, seen = old, old + i); while (old != seen);", place),
         {}},
    });
  }
  expect_faults(
      {{"if (a[i] > b[1])\natomicMax(b + 2, a[i]);\natomicAdd(b + 1, 1);", {"race 1 3"}},
       {"if (t == 0) b[i] = 0; __syncthreads(); atomicAdd(b + i - t, 1); __syncthreads(); a[i] = b[i - t];", {}}});
}

TEST_F(Lab, OneLaneMayTakeALockForItsWarp) {
  expect_faults(
      {{"if (t % 32 == 0) while (atomicCAS(b + 127, 0, 1) != 0) {} __syncwarp(); b[t % 32] += 1; __threadfence(); "
        "__syncwarp(); if (t % 32 == 0) atomicExch(b + 127, 0);",
        {}}});
}

TEST_F(Lab, AShuffleFromAThreadThatHasEndedIsFoundIfItsValueIsKept) {
  const auto sum_of = [](int threads, int widest) {
    return fmt::format(
        "if (t < {}) {{ int v = a[i]; for (int d = {}; d > 0; d /= 2)\nv += __shfl_down_sync(~0u, v, d);\nif (t == 0) "
        "b[i] = v; }}",
        threads, widest);
  };
  expect_faults({{sum_of(20, 16), {"barrier 2"}}, {sum_of(8, 4), {}}, {sum_of(32, 16), {}}});
}

TEST_F(Lab, AnOverrunIsNamedWithoutItsEffectsAfterTheNextBarrier) {
  const Outcome outcome = run_body("s[t + 8] = a[i]; __syncthreads();\nb[i] = s[71 - t];");
  EXPECT_EQ(faults_in(outcome), Strings{"out_of_bounds 1"});
  EXPECT_NE(outcome.failure.find("thread 56"), kNotFound) << outcome.failure;
  EXPECT_NE(run_body("b[i] = a[threadIdx.x - n / 100];").failure.find("An unsigned index"), kNotFound);
}

TEST_F(Lab, SharedMemoryThatNobodyWroteIsFound) {
  expect_faults({
      {"if (i < n) s[t] = a[i]; __syncthreads();\nb[i] = s[63 - t];", {"uninitialised 2"}},
      {"\ns[t] += a[i]; __syncthreads(); b[i] = s[0];", {"uninitialised 2"}},
      {"\natomicAdd(s + t % 4, 1); __syncthreads(); b[i] = s[0];", {"uninitialised 2"}},
      {"if (blockIdx.x == 0) s[t] = 1; __syncthreads();\nb[i] = s[t];", {"uninitialised 2"}},
  });
  const Whereabouts where =
      run_body("if (i < n) s[t] = a[i]; __syncthreads(); b[i] = s[t];").faults.at(0).where.value_or(Whereabouts{});
  EXPECT_EQ(std::pair(where.block.x, where.thread.x), std::pair(std::int64_t{1}, std::int64_t{36}));
}

TEST_F(Lab, ABarrierThatNotAllReachIsFoundButAReturnIsNone) {
  expect_faults({
      {"if (t < 16) {\n__syncthreads(); }\nb[i] = 1;", {"barrier 2"}},
      {"if (i < n) { b[i] = 1;\n__syncthreads(); }", {"barrier 2"}},
      {"if (t < 32) { b[i] = 1;\n__syncthreads(); } else {\n__syncthreads(); a[i] = 2; }", {"barrier 2"}},
      {"for (int k = 0; k < t % 3; ++k) { b[i] += k;\n__syncthreads(); }", {"barrier 2"}},
      {"if (i >= n) return;\nif (t % 2) { b[i] = 1;\n__syncthreads(); }", {"barrier 3"}},
      {"if (t < 8)\nb[i] = __shfl_down_sync(~0u, a[i], 1);\n__syncthreads();", {"barrier 2"}},
      {"if (i >= n) return;\nb[i] = 1; __syncthreads(); a[i] = 1;", {}},
      {"if (blockIdx.x == 1) { b[i] = 1; __syncthreads(); }", {}},
  });
}

TEST_F(Lab, TheCpuStopsAtEachMistakeThatTheGuardDoesAndInItsWords) {
  for (const auto& list : {std::span<const test::FaultyKernel>(test::kFaultyKernels), {test::kFatalKernels}}) {
    for (const test::FaultyKernel& each : list) {
      SCOPED_TRACE(each.body);
      const Program program = compile_text(test::source_around(each.body));
      const auto launch = [&](int n) {
        const Settings settings{.grid = "1",
                                .block = "32",
                                .shared = "64",
                                .values = {{"a", "range:100"}, {"b", "range:100"}, {"n", std::to_string(n)}}};
        return run_on_cpu(program, program.kernels.at(0), make_launch(program.kernels[0], settings, {}), 1).failure;
      };
      EXPECT_EQ(launch(1), "");
      // The CPU always knows which array a pointer has left, and its stack is its own.
      const bool is_vague = std::string_view(each.report).find("wild pointer, or") != kNotFound;
      const std::string failure = launch(std::string_view(each.body).starts_with("b[i] = sum") ? -1 : each.wrong);
      EXPECT_NE(failure.find(is_vague ? "wrote past the end of a" : each.report), kNotFound) << failure;
    }
  }
}

TEST_F(Lab, OfManyThreadsThatOverrunTheFirstIsNamed) {
  const Outcome outcome = run_text(
      "//> k --grid 4000 --block 256 a=zeros:1000000\n__global__ void k(float* a) {\n"
      "a[blockIdx.x * 256 + threadIdx.x] = 1; }");
  EXPECT_EQ(faults_in(outcome), Strings{"out_of_bounds 3"});
  EXPECT_NE(outcome.failure.find("in block 3906, thread 64"), kNotFound) << outcome.failure;
}

// It takes the CPU longer than a block that gets nowhere is given.
TEST_F(Lab, ALongLoopThroughAnArrayIsNotTakenForAnEndlessOne) {
  const Outcome outcome = run_text(R"(//> k --grid 1 --block 1 a=zeros:1000
__global__ void k(unsigned* a) {
  for (int i = 0; i < 1000; ++i) {
    unsigned x = i;
    for (int j = 0; j < 150000; ++j) x = x * x + j;
    a[i] = x;
  }
})");
  EXPECT_EQ(outcome.failure, "");
}

TEST_F(Lab, WhatTheCpuLacksIsRefusedByNameBeforeTheLaunch) {
  for (const std::string name : {"cp.async.ca.shared.global", "ld.shared::cluster.u32", "bar.sync"}) {
    const std::string operands = name[0] == 'c' ? "[%0], [%0], 4" : (name[0] == 'l' ? "x, [%0]" : "1, 64");
    const std::string text = fmt::format(
        "__global__ void k(int* a) {{ printf(\"ran\");\nif (a[0] < 0) asm volatile(\"{{ .reg .b32 x; {} {}; }}\" :: "
        "\"l\"(a)); }}",
        name, operands);
    EXPECT_EQ(compile_text(text).messages.at(0).line, 2);
    const Outcome outcome = run_text(text);
    EXPECT_EQ(outcome.failure, "The lab cannot run k on the CPU, since it lacks the PTX instruction " + name + ".");
    EXPECT_EQ(outcome.printed, "");
  }
}

TEST_F(Lab, TheCommandWritesItsFindingsAndOnlyARaceLeavesItsStatusAtZero) {
  const auto findings = [&](Strings arguments, int status) {
    arguments.insert(arguments.end(), {"--backend", "cpu", "--out", folder / "out"});
    const Finished run = kernel_command(arguments);
    EXPECT_EQ(run.status, status) << run.text;
    EXPECT_FALSE(run.says("µs") || run.says(" ms"));
    return nlohmann::json::parse(test::contents_of(folder / "out/findings.json"));
  };
  const nlohmann::json clean = findings({"times-three"}, 0);
  EXPECT_EQ(clean["faults"], nlohmann::json::array());
  EXPECT_EQ(clean["global_sectors"], 2 * 512 * 4 / 32);
  EXPECT_EQ(clean["bank_conflicts"], 0);
  const nlohmann::json race = findings({"race", "--name", "count"}, 0)["faults"].at(0);
  EXPECT_EQ(race["kind"], "race");
  EXPECT_TRUE(race["other"].size() == 3 && race["other"] != race["thread"]);
  const nlohmann::json overrun = findings({"mistakes", "--name", "one_too_many"}, 1)["faults"].at(0);
  EXPECT_EQ(overrun["kind"].dump() + overrun["line"].dump() + overrun["block"].dump() + overrun["thread"].dump(),
            "\"out_of_bounds\"12[0,0,0][100,0,0]");
  EXPECT_FALSE(std::filesystem::exists(folder / "out/arg0.npy"));
  EXPECT_EQ(findings({"mistakes", "--name", "endless_loop", "--deadline", "0.1"}, 1)["faults"].at(0)["kind"],
            "deadline");
  io::write_file(folder / "k.cu",
                 "__global__ void k(int* a) { __shared__ int s[256]; s[threadIdx.x] += 1; __syncthreads(); "
                 "a[threadIdx.x] = s[0]; }");
  EXPECT_EQ(findings({folder / "k.cu"}, 1)["faults"].at(0)["kind"], "uninitialised");
}

}  // namespace
}  // namespace phasor::lab
