#include "sim/core/cuda/cuda_processor.h"
#include "sim/fractal/cuda/pixel.cuh"
#include "sim/fractal/deep/perturbed_orbit.h"
#include "sim/fractal/formula/cuda_source.h"
#include "sim/fractal/kernels.h"
#include "sim/fractal/quadratic.h"
#include "sim/fractal/watched_orbit.h"

namespace phasor::fractal {
namespace {

// A warp covers 8 × 4 pixels, whose orbits are of more similar lengths than those of 32 in a row.
constexpr dim3 kBlock(8, kBlockThreads / 8);

dim3 grid_for(const Slice& slice) { return {static_cast<unsigned>(ceil_div(slice.items, kBlockThreads))}; }

dim3 grid_for(const Job& job, dim3 block) {
  return {static_cast<unsigned>(ceil_div(job.width, static_cast<int>(block.x))),
          static_cast<unsigned>(ceil_div(job.end_row - job.first_row, static_cast<int>(block.y)))};
}

// In a large job each thread takes a few pixels, since starting a block costs as much as a pixel that leaves at once.
dim3 shared_grid_for(const Job& job) {
  constexpr int kManyPixels = 1'000'000;
  const bool large = job.width * (job.end_row - job.first_row) > kManyPixels;
  return grid_for(job, {kBlock.x * (large ? kMostPixelsInThread : 1), kBlock.y});
}

template <class T, bool kEscapeIsFinal, bool kFindCycles>
__global__ void iterate_kernel(const __grid_constant__ Job job) {
  iterate_pixels<T, kStride, kEscapeIsFinal, kFindCycles>(job, Quadratic<T>{});
}

__global__ void block_per_pixel_kernel(const __grid_constant__ Job job) {
  const int column = static_cast<int>(blockIdx.x);
  const int row = job.first_row + static_cast<int>(blockIdx.y);
  Quadratic<float> map;
  Orbit<float> orbit{0, 0, job.iterations};
  begin_orbit(job, column, row, map, orbit.x, orbit.y);
  job.counts[row * job.width + column] = finish<false>(job, map, orbit);
}

template <class Orbit, class Map>
__global__ void follow_kernel(const __grid_constant__ Job job, const __grid_constant__ Slice slice,
                              const __grid_constant__ Map map) {
  slice.follow<Orbit>(job, map, static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x));
}

template <class T>
auto kernel_for(const Job& job) {
  if (!job.escape_is_final) return iterate_kernel<T, false, true>;
  return job.find_cycles ? iterate_kernel<T, true, true> : iterate_kernel<T, true, false>;
}

class LoadedFormula final : public FormulaKernel {
 public:
  LoadedFormula(CudaProcessor& processor, const std::string& source)
      : stream_(processor.stream()), compiled_(compile_formula(source, processor.architecture())) {
    if (!compiled_.succeeded) throw std::runtime_error("NVRTC could not compile the formula: " + compiled_.log);
    library_ = load_library(compiled_.cubin);
    check(cudaLibraryGetKernel(&kernel_, library_.get(), "iterate"), "finding the formula's kernel");
  }

  void iterate(Job job) const override { start(shared_grid_for(job), kBlock, {&job}); }
  void follow(Job job, Slice slice) const override { start(grid_for(slice), kBlockThreads, {&job, &slice}); }

 private:
  void start(dim3 grid, dim3 block, std::array<void*, 2> arguments) const {
    check(cudaLaunchKernel(static_cast<const void*>(kernel_), grid, block, arguments.data(), 0, stream_),
          "launching the formula's kernel");
  }

  cudaStream_t stream_;
  Compilation compiled_;  // CUDA may read it as late as the first launch
  Library library_;
  cudaKernel_t kernel_ = nullptr;
};

}  // namespace

void iterate_on_gpu(Processor& processor, const Job& job, Precision precision) {
  launch(precision == Precision::single ? kernel_for<float>(job) : kernel_for<double>(job), shared_grid_for(job),
         kBlock, stream_of(processor), job);
}

void follow_on_gpu(Processor& processor, const Job& job, const Slice& slice) {
  launch(follow_kernel<WatchedOrbit<double>, Quadratic<double>>, grid_for(slice), kBlockThreads, stream_of(processor),
         job, slice, {});
}

template <class N>
void follow_on_gpu(Processor& processor, const Job& job, const Slice& slice, const Perturbation<N>& view) {
  launch(follow_kernel<PerturbedOrbit<N>, Perturbation<N>>, grid_for(slice), kBlockThreads, stream_of(processor), job,
         slice, view);
}

template void follow_on_gpu(Processor&, const Job&, const Slice&, const Perturbation<double>&);
template void follow_on_gpu(Processor&, const Job&, const Slice&, const Perturbation<FloatPair>&);

void iterate_with_a_block_per_pixel(Processor& processor, const Job& job) {
  launch(block_per_pixel_kernel, grid_for(job, dim3(1)), dim3(1), stream_of(processor), job);
}

std::unique_ptr<FormulaKernel> load_formula_kernel(Processor& processor, const std::string& source) {
  return std::make_unique<LoadedFormula>(as_cuda(processor), source);
}

}  // namespace phasor::fractal
