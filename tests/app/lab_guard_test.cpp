#include "app/scene/files/files.h"
#include "sim/core/text.h"
#include "sim/lab/guard/guard.h"
#include "sim/lab/guard/instructions.h"
#include "sim/lab/ptx/parser.h"
#include "tests/support/faulty_kernels.h"
#include "tests/support/lab.h"
#include "tests/support/scenes.h"

namespace phasor::lab {
namespace {

GuardedKernel guarded(const Program& program, const Kernel& kernel, bool tracing = false) {
  return guard(program.ptx, kernel, {std::vector(kernel.parameters.size(), GuardSettings::Argument{400}), 64, tracing});
}

// The loads, stores and atomics in the user's functions that do not go through a checked address.
Strings unchecked_accesses(const std::string& text) {
  Strings found;
  for (const ptx::Function& function : ptx::parse(text).functions) {
    for (const ptx::Statement& each : function.body) {
      const bool addressed = each.kind == ptx::Statement::Kind::instruction && each.text.find('[') != kNotFound;
      if (addressed && !function.name.starts_with("phasor_guard") && !each.has_modifier("param") &&
          each.operation() != "tex" && each.text.find("[%guard_at") == kNotFound &&
          each.text.find("[guard_regions") == kNotFound)
        found.push_back(each.text);
    }
  }
  return found;
}

// Every faulty kernel in one, so that the compilers start only once.
std::string all_mistakes() {
  std::string body = "b[i] = sin(1e30 * a[i]) + sinf(a[i]); __syncwarp(); b[0] = __syncthreads_count(me);";
  for (const test::FaultyKernel& each : test::kFaultyKernels) body += fmt::format("\n{{ {} }}", each.body);
  for (const test::FaultyKernel& each : test::kFatalKernels) body += fmt::format("\n{{ {} }}", each.body);
  return test::source_around(body);
}

TEST_F(Lab, GuardedKernelsAssembleAndHaveNoUncheckedAccess) {
  const std::string assembler = PHASOR_CUDA_TOOLS "/ptxas";
  std::vector<std::pair<std::string, int>> sources{{all_mistakes(), 75}, {all_mistakes(), 90}, {all_mistakes(), 120}};
  for (const Example& each : examples()) {
    if (!each.is_exercise()) sources.emplace_back(each.source, 75);
  }
  sources.emplace_back(sample("kernels/language.cu"), 90);
  for (const auto& [source, architecture] : sources) {
    const Program program = compile_text(source, architecture);
    ASSERT_TRUE(program.compiled) << program.messages.at(0).text;

    for (const Kernel& kernel : program.kernels) {
      SCOPED_TRACE(kernel.name);
      const std::string text = guarded(program, kernel, architecture != 90).ptx;
      EXPECT_NE(unchecked_accesses(program.ptx), Strings());
      EXPECT_EQ(unchecked_accesses(text), Strings());
      if (!test::kOnLinux) continue;  // which alone has the assembler
      io::write_file(folder / "k.ptx", text);
      test::Process ptxas(
          {assembler, fmt::format("-arch=sm_{}", architecture), "-O1", folder / "k.ptx", "-o", folder / "k.cubin"});
      EXPECT_EQ(ptxas.wait(), 0) << ptxas.err();
    }
  }
}

TEST_F(Lab, TheGuardKnowsTheLineSizeAndArrayOfEachAccess) {
  const Program program = compile_text(R"(__global__ void k(double* in, float4* out, int64_t* far) {
    __shared__ short tile[32];
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    out[blockIdx.x] = make_float4(tile[blockIdx.x], 0, 0, 0);
    atomicAdd((int*)far[0], 1);
  })");
  Strings sites;
  for (const CheckSite& site : guarded(program, program.kernels.at(0)).sites)
    sites.push_back(fmt::format("{}: {} of {}", site.line, site.bytes, site.target ? site.target->name : "any"));
  EXPECT_EQ(sites,
            (Strings{"3: 8 of in", "3: 2 of tile", "5: 2 of tile", "5: 16 of out", "6: 8 of far", "6: 4 of any"}));
}

TEST_F(Lab, WhatCannotBeGuardedIsRefusedByName) {
  for (const auto& [code, name] : std::vector<std::pair<std::string, std::string>>{
           {"cp.async.ca.shared.global [%0], [%0], 4;", "cp.async.ca.shared.global"},
           {"{ .reg .b32 x; ld.shared::cluster.u32 x, [%0]; }", "ld.shared::cluster.u32"},
           {"{ .reg .b32 x; ldmatrix.sync.aligned.m8n8.x1.b16 {x}, [%0]; }", "ldmatrix"},
           {"bar.sync 1, 64; // %0", "bar.sync"}}) {
    const Program program = compile_text(
        fmt::format("__global__ void fine() {{}}\n__global__ void k(int* a) {{\nasm volatile(\"{}\" :: \"l\"(a)); }}",
                    code),
        90);
    ASSERT_TRUE(program.compiled && program.messages.size() == 1) << code;
    EXPECT_EQ(program.messages[0].line, 3);
    EXPECT_NE(
        program.messages[0].text.find("will not launch k on a GPU, since it cannot guard the PTX instruction " + name),
        kNotFound)
        << program.messages[0].text;
    EXPECT_NO_THROW(guarded(program, program.kernels[0]));
    EXPECT_THROW(guarded(program, program.kernels[1]), Unguardable);
  }
}

TEST(FaultReport, NamesTheElementTheLineTheBlockAndTheThread) {
  const std::vector<CheckSite> sites{{},
                                     {CheckSite::Kind::write, 9, 4, Target{"p", "cells", ptx::Space::global, 400, 4}}};
  const LaunchShape layout{{3, 2}, {4, 4, 2}};
  EXPECT_FALSE(read_report({}, sites, layout));
  const auto ranked = [](std::uint64_t fact) { return (FaultReport::kTopRank - (4 * 32 + 23)) << 24U | fact; };
  const FaultReport minus_eight{1, ranked(1), {ranked(0xfffff8), ranked(0xffffff), ranked(0xffff)}};
  EXPECT_EQ(read_report(minus_eight, sites, layout).value_or(Fault{}).text,
            "The kernel wrote before the start of cells, at cells[-2]; its last element is cells[99]. That was at line "
            "9, in block (1, 1), thread (3, 1, 1). Look for an index below 0.");
}

class GuardGpu : public test::NeedsGpu {
 protected:
  Outcome launch(const Program& program, int n, Settings settings = {.grid = "1", .block = "32", .shared = "64"}) {
    settings.values = {{"a", "range:100"}, {"b", "range:100"}, {"n", std::to_string(n)}};
    Launch made = make_launch(program.kernels.at(0), settings, {});
    made.deadline = 0.5;
    return workers_.run(program, program.kernels[0], made);
  }

  static Program compiled(const std::string& body) {
    return compile_text(test::source_around(body), probe_cuda().architecture);
  }

  void expect_caught(const test::FaultyKernel& kernel) {
    SCOPED_TRACE(kernel.body);
    const Program program = compiled(kernel.body);
    ASSERT_EQ(launch(program, 1).failure, "");
    const Outcome wrong = launch(program, kernel.wrong);
    EXPECT_NE(wrong.failure.find(kernel.report), kNotFound) << wrong.failure;
    EXPECT_FALSE(wrong.spoiled);
  }

 private:
  Workers workers_{test::phasor_program()};
};

TEST_F(GuardGpu, EachKindOfMistakeIsReportedAndNeverReachesTheCard) {
  for (const test::FaultyKernel& each : test::kFaultyKernels) expect_caught(each);
  for (const test::FaultyKernel& each : test::kFatalKernels) {
    ASSERT_FALSE(HasFailure());
    expect_caught(each);
  }
}

TEST_F(GuardGpu, RightKernelsKeepTheirResults) {
  for (const auto& [body, expected] : std::vector<std::pair<std::string, int>>{
           {"b[i] = sum(i + n);", 36},
           {"Base x; Derived y; Base* p = a[i] % 2 ? &y : &x; b[i] = functions[n - 1](p->get(i));", 16},
           {"int* m = new int[50]; for (int j = 0; j < 50; ++j) m[j] = i * j; b[i] = fetch(m, 49); delete[] m;", 343},
           {"int* both[] = {a, b}; b[i] = both[n - 1][a + 9 - both[a[0]]];", 9},
           {"b[i] = lrint(1000 * sin(1e22 * n)) + lrintf(1000 * sinf(1e10F * n));", -852 - 488},
           {"int* s = (int*)__cvta_shared_to_generic(__cvta_generic_to_shared(extra) & ~3); if (me) s[n] = 5; "
            "__syncthreads(); b[i] = extra[1];",
            5}}) {
    const Outcome outcome = launch(compiled(body), 1);
    ASSERT_EQ(outcome.failure, "") << body;
    EXPECT_EQ(outcome.arguments[1].at(7), expected) << body;
  }
}

TEST_F(GuardGpu, TheFirstThreadOfTheFirstStepIsNamedEvenIfOthersWaitForIt) {
  const std::string many =
      launch(compiled("if (blockIdx.x > 2 && i > 4) a[100 + i % 9] = 1;"), 1, {.grid = "5000", .block = "1024"})
          .failure;
  EXPECT_NE(many.find("at a[105]; its last element is a[99]. That was at line 12, in block 3, thread 5."), kNotFound)
      << many;
  const std::string stepped = launch(compiled("if (i + atomicAdd(b + i, 1) == 40 + i % 2 * 99) a[100 + i] = 1;"), 1,
                                     {.grid = "1", .block = "32", .steps = "300"})
                                  .failure;
  EXPECT_NE(stepped.find("thread 20."), kNotFound) << stepped;
  const std::string waiting =
      launch(compiled("if (me) a[n] = b[0] = 1; else while (atomicAdd(a, 0) == 0) {}"), 100).failure;
  EXPECT_NE(waiting.find("at a[100]"), kNotFound) << waiting;
}

}  // namespace
}  // namespace phasor::lab
