#include "app/lab/array_files.h"
#include "app/lab/host_code.h"
#include "app/scene/files/files.h"
#include "sim/core/errors.h"
#include "tests/support/lab.h"

namespace phasor::lab {
namespace {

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
  if (probe_cuda().usable) return;
  const Finished off = kernel_command({"times-three", "--backend", "cuda"});
  EXPECT_EQ(off.status, 1);
  EXPECT_TRUE(off.says("needs an NVIDIA GPU"));
}

TEST_F(Lab, AFilesNumbersTakeTheKernelsType) {
  Array doubles = Array::zeros({'f', 8}, {2, 2});
  doubles.set(3, 0.5);
  io::write_file(folder / "a b.npy", lab::to_npy(doubles));
  const Program program = compile_text("__global__ void f(float2* a) {}\n__global__ void i(int* a) {}");
  const Settings settings{.values = {{"a", "a b.npy"}}};
  EXPECT_EQ(make_launch(program.kernels[0], settings, folder / "").arguments[0].text(1), "(0, 0.5)");
  EXPECT_THROW(make_launch(program.kernels[1], settings, folder / ""), InputError);
  EXPECT_EQ(written_settings(with_settings("// none yet", program.kernels[0], settings), program.kernels[0]), settings);
}

TEST(LaunchShape, SixBlocksOfSixteenLeaveFourOfAHundred) {
  const Array cells = Array::zeros({}, {100});
  const LaunchShape layout{{6}, {16}};
  for (int i = 0; i < 100; ++i) EXPECT_EQ(layout.seat_at({i, 0, 0}, cells, {100}).launched, i < 96);
  const Seat seat = LaunchShape{{4, 4}, {16, 16}}.seat_at({19, 38, 0}, Array::zeros({}, {50, 60}), {60, 50});
  EXPECT_EQ(std::tuple(seat.block, seat.thread, seat.warp, seat.element),
            std::tuple(Triple{1, 2, 0}, Triple{3, 6, 0}, 3, 38U * 60 + 19));
  const LaunchShape cubes{{2, 2, 3}, {4, 4, 4}};
  const Array box = Array::zeros({}, {10, 7, 6});
  const Seat deep = cubes.seat_at({5, 2, 7}, box, cubes.extent_of(box));
  EXPECT_EQ(std::tuple(deep.block, deep.thread, deep.warp, deep.element),
            std::tuple(Triple{1, 0, 1}, Triple{1, 2, 3}, 1, (7U * 7 + 2) * 6 + 5));
  EXPECT_EQ((LaunchShape{{512, 512}, {1, 1}}.with_blocks_of(128)), (LaunchShape{{32, 64}, {16, 8}}));
}

TEST_F(Lab, HostCodeMakesTheSameLaunch) {
  const Program program = compile_text(example("yee"));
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

TEST_F(Lab, AWrongLaunchLineIsNamedAndAFloatMayBeWrittenAsInCpp) {
  io::write_file(folder / "k.cu", "//> k --block 4\n__global__ void k(float a) {}\n//> k --blok 4\n");
  const Finished wrong = kernel_command({folder / "k.cu", "--check"});
  EXPECT_TRUE(wrong.status == 2 && wrong.says("k.cu:3: error: '--blok'")) << wrong.text;
  const Kernel kernel = compile_text("__global__ void k(float a) {}").kernels.at(0);
  EXPECT_EQ(make_launch(kernel, {.values = {{"a", "25e-2f"}}}, {}).arguments.at(0).at(0), 0.25);
}

}  // namespace
}  // namespace phasor::lab
