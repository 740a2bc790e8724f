#include "sim/core/backend.h"

#include <stdexcept>

#include "sim/core/platform/system.h"
#if PHASOR_WITH_CUDA
#include "sim/core/cuda/cuda_processor.h"
#endif

namespace phasor {

CudaStatus probe_cuda() {
#if PHASOR_WITH_CUDA
  return find_cuda_device();
#else
  return {.usable = false,
          .detail = kInBrowser ? "CUDA needs the desktop program" : "this build has no CUDA, since nvcc was not found"};
#endif
}

BackendChoice choose_backend(Backend wanted, int threads) {
  if (threads == 0) threads = usable_cores();
  if (wanted == Backend::cpu) return {make_cpu_processor(threads), "the CPU was asked for"};
  const CudaStatus cuda = probe_cuda();
#if PHASOR_WITH_CUDA
  if (cuda.usable) return {std::make_unique<CudaProcessor>(threads), "an NVIDIA GPU is usable"};
#endif
  if (wanted == Backend::cuda) throw std::runtime_error("CUDA is unavailable: " + cuda.detail);
  return {make_cpu_processor(threads), cuda.detail};
}

}  // namespace phasor
