#pragma once

#include <cuda.h>

#include <memory>
#include <string>

#include "sim/core/errors.h"
#include "sim/core/platform/system.h"

// NVIDIA's driver is opened when it is first needed, so that Phasor starts where there is none. A name is expanded
// before it is quoted, since cuda.h adds a version to many, as in cuMemAlloc_v2.
#define PHASOR_QUOTED(name) #name
#define PHASOR_DRIVER(function)                                                                        \
  [] {                                                                                                 \
    static const auto found =                                                                          \
        reinterpret_cast<decltype(&(function))>(library_function("cuda", 1, PHASOR_QUOTED(function))); \
    return found;                                                                                      \
  }()
// Calls a function of the driver for the first GPU, from any thread.
#define PHASOR_CUDA(function, ...) call_in_context(PHASOR_DRIVER(function), __VA_ARGS__)

namespace phasor {

// Makes the first GPU's context this thread's own. CUDA_VISIBLE_DEVICES picks another GPU.
CUresult enter_context();

template <class... Parameters>
CUresult call_in_context(CUresult (*function)(Parameters...), std::type_identity_t<Parameters>... arguments) {
  const CUresult entered = enter_context();
  return entered == CUDA_SUCCESS ? function(arguments...) : entered;
}

std::string describe(CUresult result);
inline void check(CUresult result, const char* doing) {
  if (result != CUDA_SUCCESS) throw GpuError(std::string("CUDA failed ") + doing + ": " + describe(result));
}
int device_attribute(CUdevice_attribute attribute);

// To the driver, an address on the GPU is an integer.
inline CUdeviceptr device_address(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }
inline void* device_pointer(CUdeviceptr address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

struct ReleaseHandle {
  void operator()(CUstream stream) const { PHASOR_CUDA(cuStreamDestroy, stream); }
  void operator()(CUevent event) const { PHASOR_CUDA(cuEventDestroy, event); }
  void operator()(CUlibrary library) const { PHASOR_CUDA(cuLibraryUnload, library); }
  void operator()(int* pinned) const { PHASOR_CUDA(cuMemFreeHost, pinned); }
};
using Stream = std::unique_ptr<CUstream_st, ReleaseHandle>;
using Event = std::unique_ptr<CUevent_st, ReleaseHandle>;
using Library = std::unique_ptr<CUlib_st, ReleaseHandle>;

Stream make_stream();
Event make_event();
// From a fatbin, a cubin or PTX. PTX is compiled with at most `most_registers` for each thread, if that is not zero.
Library load_library(const char* code, int most_registers = 0);
CUfunction find_kernel(const Library& library, const char* name);

}  // namespace phasor
