#include "sim/core/buffer.h"
#include "sim/core/cuda/cuda_processor.h"
#include "sim/core/stopwatch.h"
#include "sim/fractal/kernels.h"
#include "sim/fractal/quadratic.h"

namespace phasor::fractal {
namespace {

constexpr int kPaceThreads = 256;

// The result is stored so that the compiler has to work it out.
template <class N>
__global__ void pace_kernel(int steps, N reference, N added, N* result) {
  N x = reference * N(static_cast<int>(threadIdx.x % 2));
  N y = added;
  for (int step = 0; step < steps; ++step) perturb(x, y, reference, added, added, reference);
  if (threadIdx.x == 1) *result = x + y;
}

// It takes longer runs until a launch's own cost is small beside them.
template <class N>
double steps_per_second(CudaProcessor& processor) {
  const Buffer<N> result(processor, 1);
  const int blocks = 8 * processor.multiprocessors();
  const auto seconds = [&](int steps) {
    const Stopwatch watch;
    launch(pace_kernel<N>, blocks, kPaceThreads, processor.stream(), steps, N(0.1), N(0.05), result.data());
    processor.finish();
    return watch.seconds();
  };
  seconds(1);
  int steps = 64;
  while (steps < 16384 && seconds(steps) < 2e-4) steps *= 4;
  return 1.0 * steps * blocks * kPaceThreads / std::min(seconds(steps), seconds(steps));
}

}  // namespace

Pace measure_pace(Processor& processor) {
  CudaProcessor& gpu = as_cuda(processor);
  return {steps_per_second<float>(gpu), steps_per_second<double>(gpu), steps_per_second<FloatPair>(gpu)};
}

}  // namespace phasor::fractal
