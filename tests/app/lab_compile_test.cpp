#include "app/scene/files/files.h"
#include "tests/support/lab.h"

namespace phasor::lab {
namespace {

constexpr const char* kLong = test::kOnLinux ? "long" : "long long";  // of 64 bits

TEST_F(Lab, EveryExampleCompilesAndHasATextAndALaunch) {
  for (const Example& each : examples()) {
    SCOPED_TRACE(each.name);
    EXPECT_FALSE(each.text.empty());
    EXPECT_TRUE(each.to_try.starts_with("Try: "));
    const Program program = compile_text(each.source);
    ASSERT_TRUE(program.compiled);
    EXPECT_TRUE(program.messages.empty()) << program.messages[0].text;
    for (const Kernel& kernel : program.kernels) {
      if (is_reference(kernel, program, each.source)) continue;
      EXPECT_NO_THROW(make_launch(kernel, written_settings(each.source, kernel), {}));
    }
    EXPECT_FALSE(written_settings(each.source, program.kernels[0]).verify.empty());
  }
}

TEST_F(Lab, KernelsAreFoundHoweverTheyAreDeclared) {
  EXPECT_EQ(signatures(R"(
    #define REAL double
    typedef unsigned char byte;
    // __global__ void commented(int a) {}
    extern "C" __global__ void __launch_bounds__(64) plain(const REAL* __restrict__ in, byte out[], size_t n = 4) {}
    extern "C" { __global__ void nothing(void) {} }
    static __global__ void hidden(float2 c, bool on, int64_t* /* unnamed */) {}
    #if 0
    __global__ void unused() {}
    #endif
    namespace my { template <class T> __global__ void fill(T* data, T value) {} }
    template __global__ void my::fill<short>(short*, short);)"),
            (Strings{"plain(const double* in, unsigned char* out, unsigned " + std::string(kLong) + " n)", "nothing()",
                     "hidden(float2 c, bool on, " + std::string(kLong) + "* arg2)",
                     "my::fill<short>(short* data, short value)"}));
}

constexpr const char* kPastedProgram = R"cu(#include <stdio.h>
#include <iostream>
#include "cuda_runtime.h"
using namespace std;
#define CHECK(call) { if ((call) != cudaSuccess) \
  exit(1); }
const int N = 10;
struct Pair { float a, b; Pair(float x) : a(x), b(x) {} };
void fill(std::vector<int>& v);
__device__ int twice(int x) { return 2 * x; }
__global__ void add(int* a, int* b, int* c) {
  int i = threadIdx.x; assert(i >= 0);
  if (i < N) c[i] = twice(a[i]) + b[i] + std::sqrt(Pair(M_PI).a);
}
static void report(cudaError_t e) { cout << "} isn't" << '{' << endl; }
int main(void) {
  add<<<1, N>>>(0, 0, 0);
}
)cu";

TEST_F(Lab, APastedProgramWorks) { EXPECT_EQ(signatures(kPastedProgram), Strings{"add(int* a, int* b, int* c)"}); }

TEST_F(Lab, APastedProgramThatCannotWorkIsToldWhatToDo) {
  const Strings found = signatures(
      "#include \"book.h\"\nstruct Block {\n  Bitmap* bitmap;\n};\nint halve(int x) { return x / 2; }\n"
      "__global__ void k(int* a) { *a = halve(4); }\n");
  const auto has = [&](const std::string& start) {
    return std::ranges::any_of(found, [&](const std::string& each) { return each.starts_with(start); });
  };
  EXPECT_TRUE(has("1: note: book.h was skipped"));
  EXPECT_TRUE(has("5: note: halve() is a host function"));
  EXPECT_EQ(signatures("template <class T, int N> __global__ void k(T* a) {}").back(), "k<float, 32>(float* a)");
  EXPECT_TRUE(signatures("").at(0).starts_with("1: error: there is no kernel"));
}

TEST_F(Lab, MessagesHaveTheUsersLineNumbersHoweverTheFileWasSaved) {
  for (const std::string ending : {"\n", "\r\n", "\r"}) {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : std::string(kPastedProgram) + "/* λ\n*/ __global__ void k() {\n  oops = 1;\n}")
      text += letter == '\n' ? ending : std::string(1, letter);
    io::write_file(folder / "my kernel.cu", text);
    const Finished run = kernel_command({folder / "my kernel.cu", "--check"});
    EXPECT_EQ(run.status, 2);
    EXPECT_TRUE(run.text.starts_with(folder / "my kernel.cu:21: error: identifier \"oops\"")) << run.text;
  }
}

TEST_F(Lab, OverloadsKeepTheirOwnParametersAndKernelsTheirOrder) {
  EXPECT_EQ(signatures(R"(
    enum Way { up, down };
    template <Way way> __global__ void go(int* to) {}
    template __global__ void go<down>(int*);
    __global__ void fill(float* reals, float value) { *reals = std::atan2(value, std::tan(value)); }
    __global__ void fill(int* wholes, int step) { *wholes = std::uint16_t(UINT32_MAX); }
    void launch() { constexpr int n = 4; cudaDeviceSynchronize(); })"),
            (Strings{"go<(Way)1>(int* to)", "fill(float* reals, float value)", "fill#2(int* wholes, int step)"}));
  const Strings told = signatures("typedef signed char uint8_t;\n__global__ void k() {}");
  EXPECT_EQ(told.back(), "1: note: the lab defines this type already; remove this line") << told.front();
}

}  // namespace
}  // namespace phasor::lab
