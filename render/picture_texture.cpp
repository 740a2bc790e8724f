#include "render/picture_texture.h"

#include <algorithm>

#include "sim/core/errors.h"
#include "sim/core/processor.h"

namespace phasor::render {

void* PictureTexture::map_shared(PixelBuffer& target) {
  if constexpr (kCudaBuilt) {
    try {
      if (!target.shared) target.shared = share_with_cuda(target.buffer.get());
      return target.shared->map();
    } catch (const std::runtime_error& error) {
      why_not_sharing_ = error.what();
    }
  }
  sharing_ = false;
  for (PixelBuffer& each : buffers_) each.shared.reset();
  return nullptr;
}

MappedPixels PictureTexture::map(std::size_t pixels) {
  current_ = 1 - current_;
  PixelBuffer& target = buffers_[current_];
  const std::size_t bytes = std::max<std::size_t>(pixels, 1) * sizeof(std::uint32_t);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, target.buffer.get());
  if (bytes > target.bytes) {
    target.shared.reset();
    target.bytes = bytes + bytes / 4;  // room for a window that is being enlarged
    glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(target.bytes), nullptr, GL_STREAM_DRAW);
  }
  void* memory = sharing_ ? map_shared(target) : nullptr;
  if (!sharing_) {
    memory = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, static_cast<GLsizeiptr>(bytes),
                              GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  check_gl("mapping a pixel buffer");
  return {static_cast<std::uint32_t*>(memory), sharing_};
}

void PictureTexture::upload(int width, int height) {
  PixelBuffer& source = buffers_[current_];
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, source.buffer.get());
  if (sharing_) {
    try {
      source.shared->unmap();
    } catch (const GpuError&) {
      width = 0;  // the next loan finds out why
    }
  } else if (glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER) == GL_FALSE) {
    width = 0;  // a change of screen mode spoilt it
  }
  glBindTexture(GL_TEXTURE_2D, texture_.get());
  if (width == width_ && height == height_ && width > 0) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  } else if (width > 0) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
      glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    width_ = width;
    height_ = height;
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  check_gl("uploading the picture");
}

}  // namespace phasor::render
