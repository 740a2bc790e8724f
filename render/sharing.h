#pragma once

#include <memory>

#include "sim/core/non_copyable.h"

namespace phasor::render {

// An OpenGL buffer as CUDA sees it. It must go before the buffer is resized or deleted.
class SharedBuffer : NonCopyable {
 public:
  virtual ~SharedBuffer() = default;

  // Device memory, which any stream may write until unmap(). The writing must be over by then.
  virtual void* map() = 0;
  virtual void unmap() = 0;
};

// Throws, with the reason, where CUDA cannot reach the current context's buffers.
std::unique_ptr<SharedBuffer> share_with_cuda(unsigned buffer);

}  // namespace phasor::render
