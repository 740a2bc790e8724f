// NVIDIA's driver, as far as finding a GPU goes. PHASOR_DRIVER and PHASOR_CARD give its version and its card's, such as
// 13000 and 86. The build adds every other function that NVIDIA's headers declare, and no name that they do not.
#include <cuda.h>

#include <cstdio>
#include <cstdlib>

namespace {

int number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text ? static_cast<int>(std::strtol(text, nullptr, 10)) : 0;
}

template <class Value>
CUresult give(Value* place, Value value) {
  *place = value;
  return CUDA_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-named-parameter, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)
CUresult cuInit(unsigned) { return CUDA_SUCCESS; }
CUresult cuDriverGetVersion(int* version) { return give(version, number_in("PHASOR_DRIVER")); }
CUresult cuDeviceGetName(char* name, int size, CUdevice) {
  return std::snprintf(name, size, "Stand-in") > 0 ? CUDA_SUCCESS : CUDA_ERROR_UNKNOWN;
}
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice) {
  const int card = number_in("PHASOR_CARD");
  return give(value, attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? card / 10 : card % 10);
}
CUresult cuDevicePrimaryCtxRetain(CUcontext*, CUdevice) { return CUDA_SUCCESS; }
CUresult cuCtxSetCurrent(CUcontext) { return CUDA_SUCCESS; }
CUresult cuStreamCreate(CUstream*, unsigned) { return CUDA_SUCCESS; }
CUresult cuLibraryLoadData(CUlibrary*, const void* code, CUjit_option*, void**, unsigned, CUlibraryOption*, void**,
                           unsigned) {
  constexpr unsigned kFatbin = 0xba55ed50;
  return *static_cast<const unsigned*>(code) == kFatbin ? CUDA_SUCCESS : CUDA_ERROR_INVALID_IMAGE;
}
CUresult cuLibraryGetKernel(CUkernel*, CUlibrary, const char*) { return CUDA_SUCCESS; }
CUresult cuKernelGetFunction(CUfunction*, CUkernel) { return CUDA_SUCCESS; }
// NOLINTEND(readability-named-parameter, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)
