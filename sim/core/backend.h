#pragma once

#include <memory>
#include <string>

#include "sim/core/processor.h"

namespace phasor {

struct CudaStatus {
  bool usable = false;
  std::string detail;    // the GPU's name, or why there is none to use
  int architecture = 0;  // such as 90
};

CudaStatus probe_cuda();

struct BackendChoice {
  std::unique_ptr<Processor> processor;
  std::string reason;
};

// `threads` of 0 means every core. Throws if CUDA is demanded and cannot be had.
BackendChoice choose_backend(Backend wanted, int threads = 0);

inline const char* backend_name(const Processor& processor) { return processor.is_cuda() ? "cuda" : "cpu"; }

}  // namespace phasor
