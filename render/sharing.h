#pragma once

#include <memory>

namespace phasor::render {

// An OpenGL buffer as CUDA sees it. It must go before the buffer is resized or deleted.
class SharedBuffer {
 public:
  SharedBuffer() = default;
  virtual ~SharedBuffer() = default;
  SharedBuffer(const SharedBuffer&) = delete;
  SharedBuffer& operator=(const SharedBuffer&) = delete;

  // Device memory, which any stream may write until unmap(). The writing must be over by then.
  virtual void* map() = 0;
  virtual void unmap() = 0;
};

// Throws, with the reason, where CUDA cannot reach the current context's buffers.
std::unique_ptr<SharedBuffer> share_with_cuda(unsigned buffer);

}  // namespace phasor::render
