#include "sim/core/cuda/cuda_processor.h"

namespace phasor {
namespace {

__global__ void empty_kernel() {}

CudaStatus unusable(const std::string& reason) {
  cudaGetLastError();
  return {.usable = false, .detail = reason};
}

}  // namespace

CudaStatus find_cuda_device() {
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) return unusable("no NVIDIA driver is installed");
  int count = 0;
  const cudaError_t counted = cudaGetDeviceCount(&count);
  if (counted == cudaErrorInsufficientDriver) return unusable("the NVIDIA driver is too old; version 580 is needed");
  if (counted == cudaErrorNoDevice) return unusable("no NVIDIA GPU was found");
  if (counted != cudaSuccess) return unusable(cudaGetErrorString(counted));

  cudaDeviceProp device{};
  const cudaError_t described = cudaGetDeviceProperties(&device, 0);
  if (described != cudaSuccess) return unusable(cudaGetErrorString(described));
  const std::string name =
      std::string(device.name) + " (compute " + std::to_string(device.major) + "." + std::to_string(device.minor) + ")";
  if (device.major * 10 + device.minor < 75) return unusable(name + " is too old; compute 7.5 is needed");

  cudaFuncAttributes attributes{};
  const cudaError_t loaded = cudaFuncGetAttributes(&attributes, empty_kernel);
  if (loaded != cudaSuccess) return unusable(name + " cannot run this build: " + cudaGetErrorString(loaded));
  return {.usable = true, .detail = name, .architecture = 10 * device.major + device.minor};
}

CudaProcessor::CudaProcessor(int threads) : Processor(threads), stream_(make_stream()) {
  check(cudaGetDeviceProperties(&properties_, 0), "describing the GPU");
}

std::size_t CudaProcessor::free_memory() const {
  std::size_t available = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&available, &total), "asking for free memory");
  return available;
}

void* CudaProcessor::allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes), "allocating memory");
  return memory;
}

void CudaProcessor::release(void* memory) noexcept { cudaFree(memory); }

void CudaProcessor::zero(void* memory, std::size_t bytes) {
  check(cudaMemsetAsync(memory, 0, bytes, stream()), "clearing memory");
}

void CudaProcessor::copy(void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream()), "copying memory");
}

void CudaProcessor::copy_rows(void* to, const void* from, std::size_t bytes, std::size_t rows, std::size_t pitch) {
  check(cudaMemcpy2DAsync(to, pitch, from, pitch, bytes, rows, cudaMemcpyDefault, stream()), "copying memory");
}

void CudaProcessor::finish() { check(cudaStreamSynchronize(stream()), "running kernels"); }

int& CudaProcessor::signal() {
  if (!signal_) signal_ = make_pinned_int();
  return *signal_;
}

}  // namespace phasor
