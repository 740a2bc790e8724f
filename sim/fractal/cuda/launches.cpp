#include "sim/core/buffer.h"
#include "sim/core/cuda/cuda_processor.h"
#include "sim/core/stopwatch.h"
#include "sim/fractal/formula/cuda_source.h"
#include "sim/fractal/kernels.h"
#include "sim/fractal/quadratic.h"

namespace phasor {
std::span<const EmbeddedFile> fractal_fatbins();
}

namespace phasor::fractal {
namespace {

// A warp covers 8 × 4 pixels, whose orbits are of more similar lengths than those of 32 in a row.
constexpr LaunchSize kBlock{8, kBlockThreads / 8};

LaunchSize grid_for(const Slice& slice) { return {ceil_div(slice.items, kBlockThreads)}; }

// In a large job each thread takes a few pixels, since starting a block costs as much as a pixel that leaves at once.
LaunchSize grid_for(const Job& job) {
  constexpr int kManyPixels = 1'000'000;
  const int rows = job.end_row - job.first_row;
  const int each = job.width * rows > kManyPixels ? kMostPixelsInThread : 1;
  return {ceil_div(job.width, kBlock.x * each), ceil_div(rows, kBlock.y)};
}

// A kernel of iterate.cu.
void launch(Processor& processor, const char* name, LaunchSize grid, LaunchSize block, const auto&... arguments) {
  CudaProcessor& gpu = as_cuda(processor);
  gpu.launch(gpu.kernel(fractal_fatbins().front().bytes, name), grid, block, arguments...);
}

// It takes longer runs until a launch's own cost is small beside them.
template <class N>
double steps_per_second(Processor& processor, const char* kernel) {
  constexpr int kThreads = 256;
  const Buffer<N> result(processor, 1);
  const int blocks = 8 * CudaProcessor::multiprocessors();
  const auto seconds = [&](int steps) {
    const Stopwatch watch;
    launch(processor, kernel, {blocks}, {kThreads}, steps, N(0.1), N(0.05), result.data());
    processor.finish();
    return watch.seconds();
  };
  seconds(1);
  int steps = 64;
  while (steps < 16384 && seconds(steps) < 2e-4) steps *= 4;
  return 1.0 * steps * blocks * kThreads / std::min(seconds(steps), seconds(steps));
}

class LoadedFormula final : public FormulaKernel {
 public:
  LoadedFormula(CudaProcessor& gpu, const std::string& source)
      : gpu_(gpu), compiled_(compile_formula(source, CudaProcessor::architecture())) {
    if (!compiled_.succeeded) throw std::runtime_error("NVRTC could not compile the formula: " + compiled_.log);
    library_ = load_library(compiled_.cubin.c_str());
    kernel_ = find_kernel(library_, "iterate");
  }
  void iterate(Job job) const override { gpu_.launch(kernel_, grid_for(job), kBlock, job); }
  void follow(Job job, Slice slice) const override {
    gpu_.launch(kernel_, grid_for(slice), {kBlockThreads}, job, slice);
  }

 private:
  CudaProcessor& gpu_;
  Compilation compiled_;
  Library library_;
  CUfunction kernel_ = nullptr;
};

}  // namespace

void iterate_on_gpu(Processor& processor, const Job& job, Precision precision) {
  const std::string name = std::string(precision == Precision::single ? "iterate_float" : "iterate_double") +
                           (!job.escape_is_final ? "_returning" : (job.find_cycles ? "_watching" : ""));
  launch(processor, name.c_str(), grid_for(job), kBlock, job);
}

void follow_on_gpu(Processor& processor, const Job& job, const Slice& slice) {
  launch(processor, "follow_plain", grid_for(slice), {kBlockThreads}, job, slice, Quadratic<double>{});
}

void follow_on_gpu(Processor& processor, const Job& job, const Slice& slice, const Perturbation<double>& view) {
  launch(processor, "follow_perturbed", grid_for(slice), {kBlockThreads}, job, slice, view);
}

void follow_on_gpu(Processor& processor, const Job& job, const Slice& slice, const Perturbation<FloatPair>& view) {
  launch(processor, "follow_perturbed_pairs", grid_for(slice), {kBlockThreads}, job, slice, view);
}

void iterate_with_a_block_per_pixel(Processor& processor, const Job& job) {
  launch(processor, "block_per_pixel", {job.width, job.end_row - job.first_row}, {}, job);
}

Pace measure_pace(Processor& processor) {
  return {steps_per_second<float>(processor, "pace_float"), steps_per_second<double>(processor, "pace_double"),
          steps_per_second<FloatPair>(processor, "pace_pairs")};
}

std::unique_ptr<FormulaKernel> load_formula_kernel(Processor& processor, const std::string& source) {
  return std::make_unique<LoadedFormula>(as_cuda(processor), source);
}

}  // namespace phasor::fractal
