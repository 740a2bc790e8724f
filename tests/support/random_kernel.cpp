#include "tests/support/random_kernel.h"

#include <fmt/format.h>

#include <array>
#include <random>
#include <span>

namespace phasor::test {
namespace {

using Forms = std::span<const std::string_view>;

// In a form, $u is an unsigned, $f a float, $c a condition, $n a small number, and $U and $F are variables. $s is some
// statements, and $S some that all the threads run together.
constexpr auto kUnsignedEnds =
    std::to_array<std::string_view>({"$U", "$U", "$U", "t", "$nu", "blockIdx.x", "own[$U % 4]"});
constexpr auto kUnsigneds = std::to_array<std::string_view>({"($u + $u)",
                                                             "($u - $u)",
                                                             "($u * $u)",
                                                             "($u ^ $u)",
                                                             "($u & $u)",
                                                             "($u / ($u | 1))",
                                                             "($u % $nu)",
                                                             "($u << $n % 32)",
                                                             "($u >> ($u & 31))",
                                                             "unsigned(int($u) >> $n % 32)",
                                                             "unsigned(int($u) / 7)",
                                                             "min($u, $u)",
                                                             "unsigned(max(int($u), int($u)))",
                                                             "unsigned(__popc($u))",
                                                             "__brev($u)",
                                                             "__umulhi($u, $u)",
                                                             "($c ? $u : $u)",
                                                             "in[$u % 256]",
                                                             "unsigned((signed char)$u)",
                                                             "unsigned(1ULL * $u * $u >> $n % 40)",
                                                             "__float2uint_rz($f * 100)",
                                                             "collatz($u % 50)",
                                                             "unsigned((unsigned short)($u * $u))"});
constexpr auto kFloatEnds = std::to_array<std::string_view>({"$F", "$F", "0.$nf", "float($U % 1000)"});
constexpr auto kFloats = std::to_array<std::string_view>(
    {"($f + $f)", "($f - $f)", "($f * $f)", "($f / (1 + fabsf($f)))", "sqrtf(fabsf($f))", "fmaf($f, $f, $f)",
     "fminf($f, $f)", "floorf($f)", "float(double($f) / 3 + $f)", "($c ? $f : $f)", "float(int($u))"});
constexpr auto kConditions =
    std::to_array<std::string_view>({"$u % 3 == 0", "$u < $u", "$f > $f", "t < $n", "(t & $n) != 0", "int($u) >= 0",
                                     "($u % 2 == 1 && $f < $f)", "(t % 4 == 0 || $u % 5 == 1)"});
constexpr auto kPlainStatements = std::to_array<std::string_view>(
    {"$U = $u;", "$U += $u;", "$F = tamed($f);", "own[$u % 4] = $u;", "atomicAdd(totals + $u % 8, $u);"});
constexpr auto kBranchingStatements = std::to_array<std::string_view>(
    {"if ($c) { $s }", "if ($c) { $s } else { $s }", "for (unsigned k = 0, end = $u % 5; k < end; ++k) { $s $U ^= k; }",
     "for (int k = 0; k < 6; ++k) { if ($c) continue; $s if ($c) break; }",
     "{ int k = 0; do { $s } while (++k < 4 && $c); }", "switch ($u % 5) { case 0: $s case 1: $s break; case 3: $s }"});
constexpr auto kCommonStatements = std::to_array<std::string_view>(
    {"$U = __shfl_sync(~0u, $u, $u % 32);", "$U += __shfl_down_sync(~0u, $u, $n % 32, 16);",
     "$F = __shfl_up_sync(~0u, $F, $n % 8);", "$U ^= __shfl_xor_sync(~0u, $u, $n % 32);",
     "$U += __ballot_sync(~0u, $c);", "$U += __syncthreads_count($c);",
     "{ bool joins = $c; unsigned mask = __ballot_sync(~0u, joins); if (joins) $U += __shfl_sync(mask, $u, __ffs(mask) "
     "- 1); }",
     "board[t] = $u; __syncthreads(); $U += board[$u % blockDim.x]; __syncthreads();",
     "board[t] = $u; __syncwarp(); if ($c) $U -= board[t ^ $n % 32]; __syncthreads();",
     "board[t] = 0; __syncthreads(); if ($c) atomicMax(board + $u % 32, $u); __syncthreads(); $U += board[t % 32]; "
     "__syncthreads();",
     "for (int round = 0; round < 3; ++round) { $S }", "if (__syncthreads_or($c)) { $S }"});

class KernelWriter {
 public:
  explicit KernelWriter(unsigned seed) : random_(seed) {}

  std::string filled(std::string_view form, int depth) {
    std::string text;
    for (std::size_t i = 0; i < form.size(); ++i)
      text += form[i] == '$' ? part(form[++i], depth) : std::string(1, form[i]);
    return text;
  }

 private:
  unsigned below(std::size_t count) { return random_() % count; }
  std::string one_of(Forms forms, int depth) { return filled(forms[below(forms.size())], depth); }

  // Statements and expressions each count their own depth, in tens and in ones.
  std::string part(char kind, int depth) {
    const bool ends = depth % 10 >= 2 || below(4) == 0;
    if (kind == 'u') return one_of(ends ? Forms(kUnsignedEnds) : Forms(kUnsigneds), depth + 1);
    if (kind == 'f') return one_of(ends ? Forms(kFloatEnds) : Forms(kFloats), depth + 1);
    if (kind == 'c') return one_of(kConditions, depth + 1);
    if (kind == 'n') return std::to_string(1 + below(99));
    if (kind == 'U' || kind == 'F') return fmt::format("{}{}", kind == 'U' ? 'u' : 'f', below(kind == 'U' ? 4 : 2));
    std::string statements;
    for (unsigned count = 1 + below(2); count > 0; --count) {
      Forms forms = depth < 30 && below(2) == 0 ? Forms(kBranchingStatements) : Forms(kPlainStatements);
      if (kind == 'S' && depth < 20 && below(3) > 0) forms = kCommonStatements;
      statements += one_of(forms, depth + 10) + '\n';
    }
    return statements;
  }

  std::mt19937 random_;
};

}  // namespace

std::string random_kernels_prelude() {
  return R"(
__device__ float tamed(float x) { return fabsf(x) < 1e6f ? x : 0.5f; }
__noinline__ __device__ unsigned collatz(unsigned n) { unsigned steps = 0; for (; n > 1; ++steps) n = n % 2 ? 3 * n + 1 : n / 2; return steps; }
)";
}

std::string random_kernel(unsigned seed) {
  return fmt::format(R"(//> random_{0} --grid 2 --block {1} in=random:256 out=zeros:2560 totals=zeros:8
__global__ void random_{0}(const unsigned* in, unsigned* out, unsigned* totals) {{
  __shared__ unsigned board[128];
  const unsigned t = threadIdx.x, me = blockIdx.x * 128 + t;
  unsigned u0 = in[me], u1 = u0 * 2654435761u, u2 = me, u3 = in[255 - me], own[] = {{u3, u2, u1, u0}};
  float f0 = u0 / 7.0f, f1 = 3 - u3 / 9.0f;
  {2}
  const unsigned all[] = {{u0, u1, u2, u3, own[0], own[1], own[2], own[3], __float_as_uint(f0), __float_as_uint(f1)}};
  for (int k = 0; k < 10; ++k) out[256 * k + me] = all[k];
}}
)",
                     seed, 32 * (1 + seed % 4), KernelWriter(seed).filled("$S$S$S$S$S", 0));
}

}  // namespace phasor::test
