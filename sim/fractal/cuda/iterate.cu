#include "sim/core/cuda/cuda_processor.h"
#include "sim/fractal/job.h"

namespace phasor::fractal {
namespace {

template <class T>
__device__ T negated(T value) {
  return -value;
}

#define PHASOR_ORBIT __device__ __forceinline__
#include "sim/fractal/orbit.inc"
#undef PHASOR_ORBIT

// A warp covers 8 × 4 pixels, whose orbits are of more similar lengths than those of 32 in a row.
constexpr int kBlockColumns = 8;
constexpr int kBlockRows = 16;

template <class T, bool kUnrolled>
__global__ void iterate_kernel(const __grid_constant__ Job job) {
  const int column = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int row = job.first_row + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (column >= job.width || row >= job.end_row) return;
  const T limit = static_cast<T>(job.escape_squared);
  const T cx = job.mandelbrot ? job.x_at<T>(column) : static_cast<T>(job.cx);
  const T cy = job.mandelbrot ? job.y_at<T>(row) : static_cast<T>(job.cy);
  T x = job.mandelbrot ? 0 : job.x_at<T>(column);
  T y = job.mandelbrot ? 0 : job.y_at<T>(row);

  int done = 0;
  for (; kUnrolled && done + kUnroll <= job.iterations; done += kUnroll) {
    T next_x = x;
    T next_y = y;
#pragma unroll
    for (int i = 0; i < kUnroll; ++i) square_and_add(next_x, next_y, cx, cy);
    if (!(size_squared(next_x, next_y) <= limit)) break;  // true too once it has overflowed
    x = next_x;
    y = next_y;
  }
  T size = 0;
  for (; size <= limit && done < job.iterations; ++done) {
    square_and_add(x, y, cx, cy);
    size = size_squared(x, y);
  }
  job.record(column, row, size <= limit ? 0 : done, static_cast<float>(size));
}

template <class T>
void launch_in(cudaStream_t stream, const Job& job, Method method) {
  const int columns = method == Method::block_per_pixel ? 1 : kBlockColumns;
  const int rows = method == Method::block_per_pixel ? 1 : kBlockRows;
  const bool unrolled = method == Method::unrolled && job.escape_is_final;
  launch(unrolled ? iterate_kernel<T, true> : iterate_kernel<T, false>,
         dim3(ceil_div(job.width, columns), ceil_div(job.end_row - job.first_row, rows)), dim3(columns, rows), stream,
         job);
}

}  // namespace

void iterate_on_gpu(Processor& processor, const Job& job, Method method) {
  if (job.precision == Precision::single) return launch_in<float>(stream_of(processor), job, method);
  launch_in<double>(stream_of(processor), job, method);
}

}  // namespace phasor::fractal
