#include "render/sharing.h"

#include "render/gl.h"  // before CUDA's own GL header

#include <cuda_gl_interop.h>

#include "sim/core/cuda/handles.h"

namespace phasor::render {
namespace {

class CudaSharedBuffer final : public SharedBuffer {
 public:
  explicit CudaSharedBuffer(GLuint buffer) {
    check(cudaGraphicsGLRegisterBuffer(&resource_, buffer, cudaGraphicsRegisterFlagsWriteDiscard),
          "sharing a pixel buffer");
  }
  ~CudaSharedBuffer() override {
    if (mapped_) cudaGraphicsUnmapResources(1, &resource_, stream_.get());
    cudaGraphicsUnregisterResource(resource_);
  }

  void* map() override {
    check(cudaGraphicsMapResources(1, &resource_, stream_.get()), "mapping a pixel buffer");
    mapped_ = true;
    void* pixels = nullptr;
    std::size_t bytes = 0;
    check(cudaGraphicsResourceGetMappedPointer(&pixels, &bytes, resource_), "finding a pixel buffer");
    check(cudaStreamSynchronize(stream_.get()), "waiting for a pixel buffer");
    return pixels;
  }

  void unmap() override {
    mapped_ = false;
    check(cudaGraphicsUnmapResources(1, &resource_, stream_.get()), "unmapping a pixel buffer");
  }

 private:
  Stream stream_ = make_stream();  // of its own, so that the window never queues behind the solver
  cudaGraphicsResource_t resource_ = nullptr;
  bool mapped_ = false;
};

}  // namespace

std::unique_ptr<SharedBuffer> share_with_cuda(unsigned buffer) {
  unsigned count = 0;
  int device = -1;
  if (cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll) != cudaSuccess || count == 0 || device != 0) {
    cudaGetLastError();
    throw std::runtime_error(std::string("the window is drawn by another device, ") +
                             reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  }
  return std::make_unique<CudaSharedBuffer>(buffer);
}

}  // namespace phasor::render
