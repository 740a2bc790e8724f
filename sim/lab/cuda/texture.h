#pragma once

#include "sim/core/cuda/driver.h"
#include "sim/core/non_copyable.h"
#include "sim/lab/kernel.h"

namespace phasor::lab {

// A texture object for one argument.
class Texture : NonCopyable {
 public:
  // tex1Dfetch reads `memory`, where the array already is. The other kinds get a copy of their own.
  Texture(const Array& array, int axes, const void* memory);
  ~Texture();

  [[nodiscard]] std::uint64_t handle() const { return handle_; }

 private:
  struct ArrayDeleter {
    void operator()(CUarray array) const { PHASOR_CUDA(cuArrayDestroy, array); }
  };

  std::unique_ptr<CUarray_st, ArrayDeleter> copy_;
  CUtexObject handle_ = 0;
};

}  // namespace phasor::lab
