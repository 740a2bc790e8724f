#pragma once

#include "sim/core/non_copyable.h"
#include "sim/lab/cpu/code.h"
#include "sim/lab/cpu/heap.h"
#include "sim/lab/cpu/shadow.h"
#include "sim/lab/kernel.h"
#include "sim/lab/launch.h"

namespace phasor::lab::cpu {

// What all the blocks of a launch share: its code, its arguments and its global memory.
class Device : NonCopyable {
 public:
  // Throws Unsupported, or InputError for a launch that a GPU would refuse too.
  Device(const ptx::Module& module, std::span<const int> return_lines, Kernel launched, Launch wanted);

  // Passes the arguments for the step of this number, counting from the launch's first.
  void begin_step(std::int64_t step);
  void swap_arrays();

  // Null for a region that is a block's or a thread's own.
  [[nodiscard]] char* memory_of(int region) { return reinterpret_cast<char*>(memories_[region].data()); }
  // Null if it is not watched.
  [[nodiscard]] Shadow* shadow_of(int region) const { return shadows_[region].get(); }
  [[nodiscard]] std::size_t shared_bytes() const { return code.regions[kDynamicRegion].place + launch.shared_bytes; }
  // Null if the region is not all of one argument.
  [[nodiscard]] const Array* argument_in(int region) const;
  // Null unless it is the handle of a texture with these axes.
  [[nodiscard]] const Array* texture(Bits handle, int axes) const;

  // As they are now.
  [[nodiscard]] std::vector<Array> arguments();
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> writers() const;

  Kernel kernel;
  Launch launch;
  Code code;
  Heap heap;
  std::atomic<bool> saw_all_races = true;

 private:
  void add_arrays();
  void add_shadows();
  [[nodiscard]] Bits value_for(std::size_t argument) const;

  std::set<std::size_t> unwritten_;  // of the arguments
  std::vector<int> regions_;         // of each argument that is a pointer or in a variable
  std::vector<std::vector<Bits>> memories_;
  std::vector<std::unique_ptr<Shadow>> shadows_;
};

}  // namespace phasor::lab::cpu
