#pragma once

#include <cuda_runtime.h>

#include <array>
#include <memory>
#include <string>
#include <type_traits>

#include "sim/core/errors.h"

namespace phasor {

inline void check(cudaError_t result, const char* doing) {
  if (result == cudaSuccess) return;
  cudaGetLastError();  // reported here, so no later call should see it
  throw GpuError(std::string("CUDA failed ") + doing + ": " + cudaGetErrorString(result));
}

struct DestroyStream {
  void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
};
struct DestroyEvent {
  void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
};
struct UnloadLibrary {
  void operator()(cudaLibrary_t library) const { cudaLibraryUnload(library); }
};
struct FreePinned {
  void operator()(int* memory) const { cudaFreeHost(memory); }
};
using PinnedInt = std::unique_ptr<int, FreePinned>;
using Library = std::unique_ptr<CUlib_st, UnloadLibrary>;
using Stream = std::unique_ptr<CUstream_st, DestroyStream>;
using Event = std::unique_ptr<CUevent_st, DestroyEvent>;

inline Stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "making a stream");
  return Stream(stream);
}

// Host memory that kernels can write to.
inline PinnedInt make_pinned_int() {
  void* memory = nullptr;
  check(cudaMallocHost(&memory, sizeof(int)), "pinning memory");
  PinnedInt number(static_cast<int*>(memory));
  *number = 0;
  return number;
}

inline Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "making an event");
  return Event(event);
}

inline Library load_library(const std::string& code) {
  cudaLibrary_t library = nullptr;
  check(cudaLibraryLoadData(&library, code.data(), nullptr, nullptr, 0, nullptr, nullptr, 0), "loading compiled code");
  return Library(library);
}

template <class... Parameters>
void launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, cudaStream_t stream,
            std::type_identity_t<Parameters>... arguments) {
  std::array<void*, sizeof...(Parameters)> pointers{static_cast<void*>(&arguments)...};
  check(cudaLaunchKernel(kernel, grid, block, pointers.data(), 0, stream), "launching a kernel");
}

}  // namespace phasor
