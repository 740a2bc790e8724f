#include <fmt/format.h>

#include <thread>

#include "app/io/files.h"
#include "app/io/npy.h"
#include "app/lab/examples.h"
#include "app/lab/findings.h"
#include "app/lab/host_code.h"
#include "app/lab/workbench.h"
#include "sim/lab/trace.h"
#include "tests/support/desktop.h"
#include "tests/support/scenes.h"

namespace phasor::lab {
namespace {

using Strings = std::vector<std::string>;
using LabGpu = test::NeedsGpu;

class Lab : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!kCudaBuilt) GTEST_SKIP() << "needs NVRTC";
  }

  test::TemporaryFolder folder;
};

struct Finished {
  int status = 0;
  std::string text;  // all that it printed

  [[nodiscard]] bool says(const std::string& words) const { return text.find(words) != std::string::npos; }
};

Finished kernel_command(Strings arguments) {
  arguments.insert(arguments.begin(), {test::phasor_program(), "kernel"});
  test::Process process(arguments);
  const int status = process.wait();
  return {status, process.out() + process.err()};
}

const std::string& example(std::string_view name) {
  return std::ranges::find(examples(), name, &Example::name)->source;
}

Strings signatures(const std::string& source) {
  const Program program = compile(source, kOldestArchitecture);
  Strings all;
  for (const Message& message : program.messages) all.push_back(fmt::format("{}: {}", message.line, message.text));
  for (const Kernel& kernel : program.kernels) all.push_back(kernel.signature());
  return all;
}

// As the window uses it.
class Bench : public Workbench {
 public:
  Bench() : Workbench(test::phasor_program(), probe_cuda(), [] {}) { playing = false; }

  void settle() {
    for (collect(); !is_idle() || (proceed(), !is_idle()); collect()) {
      proceed();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }

  void run_source(const std::string& source) {
    open(source, {});
    run();
    playing = false;
    settle();
  }

  void pick(const std::string& name) {
    choose(std::ranges::find(program()->kernels, name, &Kernel::name)->symbol);
    settle();
  }

  void set(std::string Settings::* option, const std::string& text) {
    Settings other = settings();
    other.*option = text;
    change(other);
    settle();
  }

  [[nodiscard]] Verdict verdict() const {
    return result() ? result()->verdict.value_or(Verdict{}) : Verdict{false, problem()};
  }
};

TEST_F(Lab, EveryExampleCompilesAndHasATextAndALaunch) {
  for (const Example& each : examples()) {
    SCOPED_TRACE(each.name);
    EXPECT_FALSE(each.text.empty());
    EXPECT_TRUE(each.to_try.starts_with("Try: "));
    const Program program = compile(each.source, kOldestArchitecture);
    ASSERT_TRUE(program.compiled);
    EXPECT_TRUE(program.messages.empty()) << program.messages[0].text;
    for (const Kernel& kernel : program.kernels)
      EXPECT_NO_THROW(make_launch(kernel, written_settings(each.source, kernel), {}));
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
            (Strings{"plain(const double* in, unsigned char* out, unsigned long n)", "nothing()",
                     "hidden(float2 c, bool on, long* arg2)", "my::fill<short>(short* data, short value)"}));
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
      "#include \"book.h\"\nstruct Block {\n  Bitmap* bitmap;\n};\nint half(int x) { return x / 2; }\n"
      "__global__ void k(int* a) { *a = half(4); }\n");
  const auto has = [&](const std::string& start) {
    return std::ranges::any_of(found, [&](const std::string& each) { return each.starts_with(start); });
  };
  EXPECT_TRUE(has("1: note: #include \"book.h\" was skipped"));
  EXPECT_TRUE(has("2: note: if only the host's code needs it, remove lines 2 to 4"));
  EXPECT_TRUE(has("5: note: half() is a host function"));
  EXPECT_TRUE(signatures("template <class T> __global__ void k(T*) {}").at(0).starts_with("1: error: k is a template"));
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

TEST_F(Lab, WrongArgumentsAreRefusedByName) {
  for (const auto& [arguments, words] : std::vector<std::pair<Strings, std::string>>{
           {{"--arg", "random:8", "--arg", "zeros:8"}, "takes 4 arguments, and --arg gave 2; 'factor' has none"},
           {{"--arg", "3", "--arg", "zeros:8", "--arg", "3", "--arg", "8"}, "(const float* in): it takes an array"},
           {{"--arg", "range:8", "--arg", "zeros:8", "--arg", "zeros:8", "--arg", "8"},
            "(float factor): it takes a number"},
           {{"--arg", "range:8", "--arg", "zeros:8", "--arg", "-1,5", "--arg", "8"},
            "decimals are written with a point"},
           {{"--arg", "range:8", "--arg", "zeros:8", "--arg", "-3", "--arg", "2.5"},
            "(int n): 2.5 is not a whole number"},
           {{"--arg", "range:8", "--arg", "zeros:8", "--arg", "3", "--arg", "3000000000"},
            "(int n): 3000000000 is out of"},
           {{"--arg", "range:8", "--arg", "zeros:1e12", "--arg", "3", "--arg", "8"},
            "(float* out): a launch's arrays may have 256 MB"},
           {{"--block", "2000"}, "2000 threads do not fit in one block"},
           {{"--grid", "100/16"}, "is 6.25, and must be a whole number"},
           {{"--name", "scael"}, "did you mean 'scale'"}}) {
    Strings all = arguments;
    all.insert(all.begin(), "million");
    const Finished run = kernel_command(all);
    EXPECT_EQ(run.status, 2) << words;
    EXPECT_TRUE(run.says(words)) << run.text;
  }
  EXPECT_TRUE(kernel_command({"race"}).says("choose one with --name: count, count_atomically"));
  const Finished off = kernel_command({"times-three", "--backend", "cpu"});
  EXPECT_EQ(off.status, 1);
  EXPECT_TRUE(off.says("needs an NVIDIA GPU"));
}

std::string npy(const std::string& header, const std::string& data) {
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + data;
}

TEST(Npy, AnyOrderOfBytesAndAxesGivesTheSameArray) {
  using namespace std::string_literals;
  const Array plain =
      io::parse_npy(npy("{'descr': '<i2', 'fortran_order': False, 'shape': (2, 3), }", "\1\0\2\0\3\0\4\0\5\0\6\0"s));
  EXPECT_EQ(plain.shape, (std::vector<std::size_t>{2, 3}));
  EXPECT_EQ(plain.at(4), 5);
  EXPECT_EQ(
      io::parse_npy(npy("{'shape': (2L, 3L), 'fortran_order': True, 'descr': '>i2'}", "\0\1\0\4\0\2\0\5\0\3\0\6"s)),
      plain);
  const std::string saved = io::to_npy(plain);
  EXPECT_EQ(io::parse_npy(saved), plain);
  EXPECT_EQ((saved.size() - plain.bytes.size()) % 64, 0U);
  for (std::size_t length = 0; length < saved.size(); ++length)
    EXPECT_THROW(io::parse_npy(saved.substr(0, length)), InputError);
  for (const char* header : {"{'descr': '|O', 'fortran_order': False, 'shape': (1,)}",
                             "{'descr': '<f4', 'fortran_order': False, 'shape': (-1,)}",
                             "{'descr': '<f4', 'fortran_order': False, 'shape': (4294967296, 4294967296)}"})
    EXPECT_THROW(io::parse_npy(npy(header, "12345678")), InputError) << header;
}

TEST_F(Lab, AFilesNumbersTakeTheKernelsType) {
  Array doubles = Array::zeros({'f', 8}, {2, 2});
  doubles.set(3, 0.5);
  io::write_file(folder / "a b.npy", io::to_npy(doubles));
  const Program program = compile("__global__ void f(float2* a) {}\n__global__ void i(int* a) {}", kOldestArchitecture);
  const Settings settings{.values = {{"a", "a b.npy"}}};
  EXPECT_EQ(make_launch(program.kernels[0], settings, folder / "").arguments[0].text(1), "(0, 0.5)");
  EXPECT_THROW(make_launch(program.kernels[1], settings, folder / ""), InputError);
  EXPECT_EQ(written_settings(with_settings("// none yet", program.kernels[0], settings), program.kernels[0]), settings);
}

TEST(Layout, SixBlocksOfSixteenLeaveFourOfAHundred) {
  const Array cells = Array::zeros({}, {100});
  const Layout layout{{6}, {16}};
  for (int i = 0; i < 100; ++i) EXPECT_EQ(layout.seat_at(i, 0, cells).launched, i < 96);
  const Seat seat = Layout{{4, 4}, {16, 16}}.seat_at(19, 38, Array::zeros({}, {50, 60}));
  EXPECT_EQ(std::tuple(seat.block, seat.thread, seat.warp, seat.element),
            std::tuple(Triple{1, 2, 0}, Triple{3, 6, 0}, 3, 38U * 60 + 19));
  EXPECT_EQ((Layout{{512, 512}, {1, 1}}.with_blocks_of(128)), (Layout{{32, 64}, {16, 8}}));
}

TEST_F(Lab, HostCodeMakesTheSameLaunch) {
  const Program program = compile(example("yee"), kOldestArchitecture);
  const Settings settings = written_settings(example("yee"), program.kernels[0]);
  const Launch launch = make_launch(program.kernels[0], settings, {});
  const Finished cuda{0, cuda_host_code(program, program.kernels[0], settings, launch)};
  EXPECT_TRUE(
      cuda.says("yee<<<dim3(12, 12), dim3(16, 16)>>>(d_now, d_next, 192, 192, step);\n    std::swap(d_now, d_next);"));
  EXPECT_EQ(signatures(cuda.text), Strings{program.kernels[0].signature()});
  const Finished python{0, pycuda_host_code(program, program.kernels[0], settings, launch)};
  EXPECT_TRUE(python.says("h_now = np.zeros((192, 192, 3)).astype(np.float32)"));
  EXPECT_TRUE(python.says("grid=(12, 12, 1), block=(16, 16, 1))\n    d_now, d_next = d_next, d_now"));
}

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
  EXPECT_EQ(bench.plan()->launch.layout, (Layout{{15625}, {64}}));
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

TEST_F(LabGpu, EveryExampleMatchesTheHostInTheWorkbenchAndTheCommand) {
  Bench bench;
  for (const Example& each : examples()) {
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

TEST_F(LabGpu, TheFirstExampleGivesExactlyThreeTimesItsInputs) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "scale.cu", example("times-three").substr(example("times-three").find("__global__")));
  const Finished run = kernel_command({folder / "scale.cu", "--name", "scale", "--grid", "1", "--block", "512", "--arg",
                                       "random:512", "--arg", "zeros:512", "--arg", "3", "--out", folder / "out"});
  ASSERT_EQ(run.status, 0) << run.text;
  const Array in = io::parse_npy(test::contents_of(folder / "out/arg0.npy"));
  const Array out = io::parse_npy(test::contents_of(folder / "out/arg1.npy"));
  ASSERT_EQ(out.count(), 512U);
  EXPECT_NE(in.at(0), in.at(511));
  for (std::size_t i = 0; i < 512; ++i) EXPECT_EQ(static_cast<float>(out.at(i)), 3 * static_cast<float>(in.at(i)));
}

TEST_F(LabGpu, ATraceSaysWhoWroteWhat) {
  Bench bench;
  bench.run_source(example("four-left-over"));
  EXPECT_EQ(bench.trace()->findings,
            Strings{"No thread wrote 4 of the 100 elements of cells, starting with cells[96]."});
  EXPECT_EQ(std::ranges::count(bench.printed(), '\n'), 6);
  bench.run_source(example("race"));
  EXPECT_TRUE(bench.trace()->findings.at(0).starts_with("Several threads wrote total[0] without an atomic"));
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

TEST_F(LabGpu, MistakesAreExplainedAndHarmNeitherTheNextLaunchNorTheWaves) {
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
  expect_recovery("a wild pointer");
  bench.set(&Settings::block, "2000");
  expect_recovery("2000 threads do not fit");
  bench.pick("one_too_many");
  EXPECT_TRUE(describe_overruns(*bench.kernel(), bench.result()->outcome)
                  .at(0)
                  .starts_with("The kernel wrote past the end of cells, at cells[100];"));
  waves::Run undisturbed(test::best_processor(), scene);
  undisturbed.advance(300);
  EXPECT_EQ(waves.visible_field(), undisturbed.visible_field());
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

TEST_F(Lab, OverloadsKeepTheirOwnParametersAndKernelsTheirOrder) {
  EXPECT_EQ(signatures(R"(
    enum Way { up, down };
    template <Way way> __global__ void go(int* to) {}
    template __global__ void go<down>(int*);
    __global__ void fill(float* reals, float value) { *reals = std::atan2(value, std::tan(value)); }
    __global__ void fill(int* wholes, int step) { *wholes = std::uint16_t(UINT32_MAX); }
    void launch() { constexpr int n = 4; cudaDeviceSynchronize(); })"),
            (Strings{"go<(Way)1>(int* to)", "fill(float* reals, float value)", "fill#2(int* wholes, int step)"}));
  const Strings told = signatures("typedef unsigned long long uint64_t;\n__global__ void k() {}");
  EXPECT_EQ(told.back(), "1: note: the lab defines this type already; remove line 1") << told.front();
}

TEST_F(Lab, AWrongLaunchLineIsNamedAndAFloatMayBeWrittenAsInCpp) {
  io::write_file(folder / "k.cu", "//> k --block 4\n__global__ void k(float a) {}\n//> k --blok 4\n");
  const Finished wrong = kernel_command({folder / "k.cu", "--check"});
  EXPECT_TRUE(wrong.status == 2 && wrong.says("k.cu:3: error: '--blok'")) << wrong.text;
  const Kernel kernel = compile("__global__ void k(float a) {}", kOldestArchitecture).kernels.at(0);
  EXPECT_EQ(make_launch(kernel, {.values = {{"a", "25e-2f"}}}, {}).arguments.at(0).at(0), 0.25);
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
