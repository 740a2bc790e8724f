#include "sim/core/cuda/driver.h"

namespace phasor {
namespace {

// A GPU has one of these for the whole process.
struct PrimaryContext {
  CUcontext context = nullptr;
  CUresult started = PHASOR_DRIVER(cuInit)(0);  // a worker of the lab has not looked for the GPU
  CUresult retained = started == CUDA_SUCCESS ? PHASOR_DRIVER(cuDevicePrimaryCtxRetain)(&context, 0) : started;

  ~PrimaryContext() {
    if (retained == CUDA_SUCCESS) PHASOR_DRIVER(cuDevicePrimaryCtxRelease)(0);
  }
};

}  // namespace

CUresult enter_context() {
  static const PrimaryContext primary;
  thread_local const CUresult entered =
      primary.retained == CUDA_SUCCESS ? PHASOR_DRIVER(cuCtxSetCurrent)(primary.context) : primary.retained;
  return entered;
}

std::string describe(CUresult result) {
  const char* text = nullptr;
  return PHASOR_DRIVER(cuGetErrorString)(result, &text) == CUDA_SUCCESS ? text : "error " + std::to_string(result);
}

int device_attribute(CUdevice_attribute attribute) {
  int value = 0;
  check(PHASOR_DRIVER(cuDeviceGetAttribute)(&value, attribute, 0), "describing the GPU");
  return value;
}

Stream make_stream() {
  CUstream stream = nullptr;
  check(PHASOR_CUDA(cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING), "making a stream");
  return Stream(stream);
}

Event make_event() {
  CUevent event = nullptr;
  check(PHASOR_CUDA(cuEventCreate, &event, CU_EVENT_DEFAULT), "making an event");
  return Event(event);
}

Library load_library(const char* code, int most_registers) {
  CUjit_option option = CU_JIT_MAX_REGISTERS;
  void* value = device_pointer(most_registers);
  CUlibrary library = nullptr;
  check(
      PHASOR_CUDA(cuLibraryLoadData, &library, code, &option, &value, most_registers > 0 ? 1 : 0, nullptr, nullptr, 0),
      "loading compiled code");
  return Library(library);
}

CUfunction find_kernel(const Library& library, const char* name) {
  CUkernel kernel = nullptr;
  CUfunction function = nullptr;
  check(PHASOR_CUDA(cuLibraryGetKernel, &kernel, library.get(), name), "finding a kernel");
  check(PHASOR_CUDA(cuKernelGetFunction, &function, kernel), "loading a kernel");
  return function;
}

}  // namespace phasor
