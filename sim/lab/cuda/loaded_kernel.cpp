#include "sim/lab/cuda/loaded_kernel.h"

#include <fmt/format.h>

#include "sim/core/cuda/cuda_processor.h"
#include "sim/core/portable.h"

namespace phasor::lab {
namespace {

constexpr std::size_t kUsualStackBytes = 1024;

GuardSettings settings_for(const Task& task, const Launch& launch, const Arena& arena) {
  GuardSettings settings{.shared_bytes = launch.shared_bytes, .tracing = task.tracing};
  for (std::size_t i = 0; const Parameter& parameter : task.kernel.parameters) {
    const bool is_in_variable = parameter.is_pointer() && parameter.is_variable();
    settings.arguments.push_back({launch.arguments[i].bytes.size(), launch.arguments[i].bytes_before(),
                                  is_in_variable ? device_address(arena.address(i)) : arena.texture(i)});
    ++i;
  }
  return settings;
}

int attribute_of(CUfunction kernel, CUfunction_attribute attribute) {
  int value = 0;
  check(PHASOR_CUDA(cuFuncGetAttribute, &value, attribute, kernel), "describing the kernel");
  return value;
}

}  // namespace

LoadedKernel::LoadedKernel(const Task& task, const Launch& launch, const Arena& arena)
    : task_(task),
      settings_(settings_for(task, launch, arena)),
      threads_(static_cast<int>(launch.layout.block.count())),
      guarded_(guard(task.ptx, task.kernel, settings_)) {
  measure_unguarded();
  load_guarded();
}

void LoadedKernel::measure_unguarded() {
  const Library library = load_library(task_.cubin.c_str());
  CUfunction kernel = find_kernel(library, task_.kernel.symbol.c_str());
  unguarded_.registers = attribute_of(kernel, CU_FUNC_ATTRIBUTE_NUM_REGS);
  unguarded_.shared_bytes = attribute_of(kernel, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES) + settings_.shared_bytes;
  if (const int most = attribute_of(kernel, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK); threads_ > most) {
    throw std::runtime_error(
        fmt::format("This kernel can have at most {} threads in a block, by its launch bounds or its {} registers "
                    "for each thread.",
                    most, unguarded_.registers));
  }
  const int blocks = CudaProcessor::blocks_at_once(kernel, threads_, static_cast<int>(settings_.shared_bytes));
  unguarded_.occupancy = 1.0 * blocks * ceil_div(threads_, kWarp) * kWarp /
                         device_attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
}

void LoadedKernel::load_guarded() {
  // The checks take registers too, and must not make a block too large. Warps get theirs in fours, 8 for each thread.
  const int most_registers = std::min(
      255, device_attribute(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK) / round_up(threads_, 4 * kWarp) / 8 * 8);
  library_ = load_library(guarded_.ptx.c_str(), most_registers);
  kernel_ = find_kernel(library_, task_.kernel.symbol.c_str());
  report_ = variable(kReportSymbol);

  // A deep stack for every thread takes much memory, so it is kept only while it is needed.
  const std::size_t stack =
      std::max(kUsualStackBytes, attribute_of(kernel_, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES) + guarded_.stack_bytes);
  std::size_t present = 0;
  check(PHASOR_CUDA(cuCtxGetLimit, &present, CU_LIMIT_STACK_SIZE), "reading the size of the stack");
  if (stack != present)
    check(PHASOR_CUDA(cuCtxSetLimit, CU_LIMIT_STACK_SIZE, stack), "making room for the threads' stacks");
}

bool LoadedKernel::suits(const Task& task, const Launch& launch, const Arena& arena) const {
  return task.ptx == task_.ptx && task.kernel.symbol == task_.kernel.symbol &&
         settings_for(task, launch, arena) == settings_ && launch.layout.block.count() == threads_;
}

void* LoadedKernel::variable(const char* name) const {
  CUdeviceptr address = 0;
  check(PHASOR_CUDA(cuLibraryGetGlobal, &address, nullptr, library_.get(), name), "finding a variable");
  return device_pointer(address);
}

}  // namespace phasor::lab
