#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "render/gl.h"
#include "render/sharing.h"

namespace phasor::render {

// A mapped pixel buffer, on loan to whoever paints it.
struct MappedPixels {
  std::uint32_t* pixels = nullptr;
  bool on_device = false;
};

// A texture that is filled through two pixel buffers in turn, so that one can be painted while GL reads the other.
class PictureTexture {
 public:
  explicit PictureTexture(bool try_sharing) : sharing_(try_sharing) {}

  MappedPixels map(std::size_t pixels);
  // Ends the loan. A size of zero means that nothing was painted.
  void upload(int width, int height);

  [[nodiscard]] GLuint texture() const { return texture_.get(); }
  [[nodiscard]] bool empty() const { return width_ == 0; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool sharing() const { return sharing_; }
  [[nodiscard]] const std::string& why_not_sharing() const { return why_not_sharing_; }

 private:
  struct PixelBuffer {
    GlObject buffer = make_buffer();
    std::unique_ptr<SharedBuffer> shared;
    std::size_t bytes = 0;
  };

  void* map_shared(PixelBuffer& target);

  GlObject texture_ = make_texture();
  std::array<PixelBuffer, 2> buffers_;
  int current_ = 0;
  int width_ = 0;
  int height_ = 0;
  bool sharing_;
  std::string why_not_sharing_;
};

}  // namespace phasor::render
