#pragma once

#include <array>
#include <string>

namespace phasor::test {

// A kernel's body that is right while n is 1, and has a mistake when n is `wrong`. Each is written so that, were the
// guard to miss the mistake, the GPU would still have no reason to fault: its addresses stay in memory that is mapped.
struct FaultyKernel {
  const char* body;
  int wrong;
  const char* report;  // part of it
};

inline constexpr int kLineOfBody = 12;

// For one block of 32 threads, 64 bytes of dynamic shared memory, and two arrays of 100 that count from 0.
inline std::string source_around(const std::string& body) {
  return R"(__constant__ int taps[4] = {1, 2, 3, 4}, more_taps[64];
__device__ int table[8], more_table[64];
extern __shared__ int extra[];
struct Base { virtual __device__ int get(int x) { return x; } };
struct Derived : Base { __device__ int get(int x) override { return x + 1; } };
__noinline__ __device__ int fetch(const int* p, int i) { return p[i]; }
__noinline__ __device__ int twice(int x) { return 2 * x; }
__noinline__ __device__ int sum(int x) { int own[] = {x, 1}, y = x ? sum(x - 1) : 0; return y + fetch(own, y < 0); }
__device__ int (*functions[])(int) = {twice, sum};
__global__ void k(int* a, int* b, int n) {
  int i = threadIdx.x; bool me = i == 7;
  )" + body +
         "\n}\n";
}

inline constexpr auto kFaultyKernels = std::to_array<FaultyKernel>({
    {"a[i + n] = 1;", 93,
     "wrote past the end of a, at a[100]; its last element is a[99]. That was at line 12, in block 0, thread 7."},
    {"b[i] = a[i + n];", -1, "read before the start of a, at a[-1]"},
    {"b[i] = __ldg(a + i + n);", 93, "read past the end of a, at a[100]"},
    {"if (me) a[n] = 1;", 8320, "wrote past the end of a, at a[8320]"},  // where b is
    {"b[i] = ((int4*)a)[me * n].w + ((int4*)a)[me * n].x;", 25, "read past the end of a"},
    {"if (me) ((int4*)a)[n] = int4{1, 2, 3, 4};", 25, "wrote past the end of a, at a[100]"},
    {"if (me) ((char*)a)[n] = 1;", 400, "wrote past the end of a, at a[100]"},
    {"b[i] = atomicAdd(a + me * n, 1);", 100, "wrote past the end of a"},
    {"atomicMax(a + me * n, 1);", 100, "wrote past the end of a"},
    {"(i % 2 ? a : b)[me * n] = 1;", 100,
     "a wild pointer, or an index out of range. That was at line 12, in block 0, thread 7."},
    {"b[i] = taps[me * n] + more_taps[i];", 4, "read past the end of taps, at element 4; it has room for 4"},
    {"table[me * n] = more_table[i];", 8, "wrote past the end of table"},
    {"__shared__ int s[33]; s[i + n] = i; __syncthreads(); b[i] = s[1];", 2,
     "wrote past the end of s, at element 33; it has room for 33"},
    {"extra[me * n] = i; __syncthreads(); b[i] = extra[0];", 16, "Its size is the launch's shared bytes"},
    {"int own[5]; for (int j = 0; j < 5; ++j) own[j] = a[j]; b[i] = own[me * n];", 5,
     "read past the end of the thread's local arrays"},
    {"b[i] = fetch(a, me * n);", 100, "That was at line 6, in block 0, thread 7."},
    {"__shared__ int s[33]; s[i] = i; __syncthreads(); b[i] = fetch(s, me * n) + fetch(taps, 1);", 33, "at line 6"},
    {"b[i] = sum(n * 20);", 4, "until the stack was full. That was at line 8"},  // the real stack is a little deeper
    {"int* m = new int[3]; m[n] = 5; b[i] = fetch(m, 1); delete[] m;", 3, "a wild pointer"},
    {R"(asm volatile("{ .reg .pred p; setp.eq.s32 p, %1, 7; @p st.u32 [%0+4], 1; }" :: "l"(a + n), "r"(i));)", 99,
     "at a[100]"},
});

// Mistakes that would fault the GPU if the guard missed them, so they are tried only once those above have passed.
inline constexpr auto kFatalKernels = std::to_array<FaultyKernel>({
    {"if (me) a[n] = 1;", 2000000000, "at a[2000000000]"},
    {"if (me) *(int*)((char*)a + 3 + n) = 1;", 2, "wrote 4 bytes at an address that is not a multiple of 4"},
    {"b[i] = fetch((int*)((char*)a + 3 + n), 0);", 2, "read 4 bytes at an address that is not a multiple of 4"},
    {"b[i] = fetch(n == 1 ? a : nullptr, i);", 0, "read at 0x0"},
    {"assert(!me || n == 1);", 0, "An assert() failed. That was at line 12, in block 0, thread 7."},
    {"if (n != 1) __trap();", 0, "reached a trap"},
    {"b[i] = sum(n * 20);", -1, "until the stack was full. That was at line 8"},
    {"Base x; Derived y; Base* p = a[i] % 2 ? &x : &y; b[i] = p->get(i) + (n == 1 ? functions[i % 2] : (int "
     "(*)(int))a)(3);",
     0, "no function of that type"},
    {R"(if (me) printf("%d %5.2f %% %ld %s\n", n, 0.5, 3L, n == 1 ? "fine" : (char*)8);)", 0, "do not fit its format"},
    {"int* m = (int*)malloc(40); b[i] = fetch(a, (size_t)m % 2); free(m + n - 1);", 5, "had not given it"},
    {"if (i < 8) b[i] = __shfl_sync(255 >> (n - 1), a[i], 0);", 2, "the mask 0x7f, which leaves that thread out"},
});

}  // namespace phasor::test
