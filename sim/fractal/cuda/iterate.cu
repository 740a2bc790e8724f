#include "sim/fractal/cuda/pixel.cuh"
#include "sim/fractal/deep/perturbed_orbit.h"
#include "sim/fractal/quadratic.h"
#include "sim/fractal/watched_orbit.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define PHASOR_ITERATE(name, T, kEscapeIsFinal, kFindCycles)                      \
  extern "C" __global__ void name(const __grid_constant__ Job job) {              \
    iterate_pixels<T, kStride, kEscapeIsFinal, kFindCycles>(job, Quadratic<T>{}); \
  }
#define PHASOR_FOLLOW(name, Orbit, Map)                                                                 \
  extern "C" __global__ void name(const __grid_constant__ Job job, const __grid_constant__ Slice slice, \
                                  const __grid_constant__ Map map) {                                    \
    slice.follow<Orbit>(job, map, static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x));             \
  }
// It times the arithmetic of perturbation. The result is stored so that the compiler has to work it out.
#define PHASOR_PACE(name, N)                                                                    \
  extern "C" __global__ void name(int steps, N reference, N added, N* result) {                 \
    N x = reference * N(static_cast<int>(threadIdx.x % 2));                                     \
    N y = added;                                                                                \
    for (int step = 0; step < steps; ++step) perturb(x, y, reference, added, added, reference); \
    if (threadIdx.x == 1) *result = x + y;                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace phasor::fractal {

PHASOR_ITERATE(iterate_float, float, true, false)
PHASOR_ITERATE(iterate_double, double, true, false)
PHASOR_ITERATE(iterate_float_watching, float, true, true)
PHASOR_ITERATE(iterate_double_watching, double, true, true)
PHASOR_ITERATE(iterate_float_returning, float, false, true)
PHASOR_ITERATE(iterate_double_returning, double, false, true)
PHASOR_FOLLOW(follow_plain, WatchedOrbit<double>, Quadratic<double>)
PHASOR_FOLLOW(follow_perturbed, PerturbedOrbit<double>, Perturbation<double>)
PHASOR_FOLLOW(follow_perturbed_pairs, PerturbedOrbit<FloatPair>, Perturbation<FloatPair>)
PHASOR_PACE(pace_float, float)
PHASOR_PACE(pace_double, double)
PHASOR_PACE(pace_pairs, FloatPair)

extern "C" __global__ void block_per_pixel(const __grid_constant__ Job job) {
  const int column = static_cast<int>(blockIdx.x);
  const int row = job.first_row + static_cast<int>(blockIdx.y);
  Quadratic<float> map;
  QuickOrbit<float> orbit{0, 0, job.iterations};
  begin_orbit(job, column, row, map, orbit.x, orbit.y);
  job.counts[row * job.width + column] = finish<false>(job, map, orbit);
}

}  // namespace phasor::fractal
