#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "render/picture_texture.h"
#include "render/program.h"

namespace phasor::render {

// In framebuffer pixels from the top left.
struct Area {
  glm::vec2 low{};
  glm::vec2 high{};
};

// Draws a picture, scaled, into the window.
class PictureView {
 public:
  // The picture fills `place`, and only what lies within `clip` is drawn.
  void draw(const PictureTexture& picture, Area place, Area clip, glm::ivec2 framebuffer) const;

 private:
  GlObject program_ = make_program("picture");
  GlObject vertices_ = make_vertex_array();
};

void clear_window(glm::ivec2 framebuffer, float red, float green, float blue);

// What has been drawn there, top row first.
std::vector<std::uint32_t> read_pixels(glm::ivec2 corner, glm::ivec2 size, glm::ivec2 framebuffer);

}  // namespace phasor::render
