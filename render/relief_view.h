#pragma once

#include "render/picture_view.h"

namespace phasor::render {

// Looks at the middle of a picture whose longer side is 2.
struct Camera {
  float turn = -0.35F;  // radians
  float tilt = 0.72F;   // above the ground
  float distance = 2.5F;
};

// Draws a picture as a lit landscape, with its alpha as the height.
class ReliefView {
 public:
  void draw(const PictureTexture& picture, float height, const Camera& camera, Area area, glm::ivec2 framebuffer) const;

 private:
  GlObject program_ = make_program("relief");
  GlObject vertices_ = make_vertex_array();
};

}  // namespace phasor::render
