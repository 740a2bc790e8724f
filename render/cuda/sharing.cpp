#include "render/sharing.h"

#include "render/gl.h"  // before CUDA's own GL header

#include <cudaGL.h>

#include "sim/core/cuda/driver.h"

namespace phasor::render {
namespace {

class CudaSharedBuffer final : public SharedBuffer {
 public:
  explicit CudaSharedBuffer(GLuint buffer) {
    check(PHASOR_CUDA(cuGraphicsGLRegisterBuffer, &resource_, buffer, CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD),
          "sharing a pixel buffer");
  }
  ~CudaSharedBuffer() override {
    if (mapped_) PHASOR_CUDA(cuGraphicsUnmapResources, 1, &resource_, stream_.get());
    PHASOR_CUDA(cuGraphicsUnregisterResource, resource_);
  }

  void* map() override {
    check(PHASOR_CUDA(cuGraphicsMapResources, 1, &resource_, stream_.get()), "mapping a pixel buffer");
    mapped_ = true;
    CUdeviceptr pixels = 0;
    std::size_t bytes = 0;
    check(PHASOR_CUDA(cuGraphicsResourceGetMappedPointer, &pixels, &bytes, resource_), "finding a pixel buffer");
    check(PHASOR_CUDA(cuStreamSynchronize, stream_.get()), "waiting for a pixel buffer");
    return device_pointer(pixels);
  }

  void unmap() override {
    mapped_ = false;
    check(PHASOR_CUDA(cuGraphicsUnmapResources, 1, &resource_, stream_.get()), "unmapping a pixel buffer");
  }

 private:
  Stream stream_ = make_stream();  // of its own, so that the window never queues behind the solver
  CUgraphicsResource resource_ = nullptr;
  bool mapped_ = false;
};

}  // namespace

std::unique_ptr<SharedBuffer> share_with_cuda(unsigned buffer) {
  unsigned count = 0;
  int device = -1;
  if (PHASOR_CUDA(cuGLGetDevices, &count, &device, 1, CU_GL_DEVICE_LIST_ALL) != CUDA_SUCCESS || count == 0 ||
      device != 0) {
    throw std::runtime_error(std::string("the window is drawn by another device, ") +
                             reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  }
  return std::make_unique<CudaSharedBuffer>(buffer);
}

}  // namespace phasor::render
