#include "sim/core/cuda/cuda_processor.h"

#include <fmt/format.h>

namespace phasor {

std::span<const EmbeddedFile> core_fatbins();

namespace {

std::string device_name() {
  std::array<char, 256> name{};
  check(PHASOR_DRIVER(cuDeviceGetName)(name.data(), name.size(), 0), "naming the GPU");
  return name.data();
}

}  // namespace

CudaStatus find_cuda_device() {
  int version = 0;
  std::string cause = "no NVIDIA driver is installed";
  try {
    check(PHASOR_DRIVER(cuDriverGetVersion)(&version), "asking for the driver's version");
    cause = "the NVIDIA driver does not work";
    const CUresult started = PHASOR_DRIVER(cuInit)(0);
    if (started != CUDA_SUCCESS)
      return {false, started == CUDA_ERROR_NO_DEVICE ? "no NVIDIA GPU was found" : describe(started)};
    const int architecture = CudaProcessor::architecture();
    const std::string name = fmt::format("{} (compute {}.{})", device_name(), architecture / 10, architecture % 10);
    if (architecture < 75) return {false, name + " is too old; compute 7.5 is needed"};
    // Only now, since no driver would help a card that is too old.
    if (version < CUDA_VERSION / 1000 * 1000) return {false, "the NVIDIA driver is too old; version 580 is needed"};
    cause = name + " cannot run this build";
    find_kernel(load_library(core_fatbins().front().bytes.data()), "probe");  // NOLINT(*-stringview-data-usage)
    return {true, name, architecture};
  } catch (const std::runtime_error& error) {
    return {false, version == 0 ? cause : cause + ": " + error.what()};
  }
}

int CudaProcessor::architecture() {
  return 10 * device_attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
         device_attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

std::string CudaProcessor::name() const { return device_name(); }

std::size_t CudaProcessor::free_memory() const {
  std::size_t available = 0;
  std::size_t total = 0;
  check(PHASOR_CUDA(cuMemGetInfo, &available, &total), "asking for free memory");
  return available;
}

void* CudaProcessor::allocate(std::size_t bytes) {
  CUdeviceptr memory = 0;
  check(PHASOR_CUDA(cuMemAlloc, &memory, bytes), "allocating memory");
  return device_pointer(memory);
}

void CudaProcessor::release(void* memory) noexcept { PHASOR_CUDA(cuMemFree, device_address(memory)); }

void CudaProcessor::zero(void* memory, std::size_t bytes) {
  check(PHASOR_CUDA(cuMemsetD8Async, device_address(memory), 0, bytes, stream()), "clearing memory");
}

void CudaProcessor::copy(void* to, const void* from, std::size_t bytes) {
  check(PHASOR_CUDA(cuMemcpyAsync, device_address(to), device_address(from), bytes, stream()), "copying memory");
}

void CudaProcessor::copy_rows(void* to, const void* from, std::size_t bytes, std::size_t rows, std::size_t pitch) {
  const CUDA_MEMCPY2D copy{.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                           .srcDevice = device_address(from),
                           .srcPitch = pitch,
                           .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                           .dstDevice = device_address(to),
                           .dstPitch = pitch,
                           .WidthInBytes = bytes,
                           .Height = rows};
  check(PHASOR_CUDA(cuMemcpy2DAsync, &copy, stream()), "copying memory");
}

void CudaProcessor::finish() { check(PHASOR_CUDA(cuStreamSynchronize, stream()), "running kernels"); }

int& CudaProcessor::signal() {
  if (signal_) return *signal_;
  void* memory = nullptr;
  check(PHASOR_CUDA(cuMemAllocHost, &memory, sizeof(int)), "pinning memory");
  signal_.reset(static_cast<int*>(memory));
  return *signal_ = 0;
}

int CudaProcessor::blocks_at_once(CUfunction function, int threads, int shared_bytes) {
  int blocks = 0;
  check(PHASOR_CUDA(cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, function, threads, shared_bytes),
        "asking how many blocks fit");
  return blocks;
}

int CudaProcessor::allow_most_shared_memory(CUfunction function) {
  const int bytes = device_attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  check(PHASOR_CUDA(cuFuncSetAttribute, function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes),
        "asking for shared memory");
  return bytes;
}

CUfunction CudaProcessor::kernel(std::string_view fatbin, const char* name) {
  if (const auto known = kernels_.find(name); known != kernels_.end()) return known->second;
  const char* code = std::to_address(fatbin.begin());
  if (!libraries_[code]) libraries_[code] = load_library(code);
  return kernels_[name] = find_kernel(libraries_[code], name);
}

}  // namespace phasor
