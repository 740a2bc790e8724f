#include "render/relief_view.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace phasor::render {

void ReliefView::draw(const PictureTexture& picture, float height, const Camera& camera, Area area,
                      glm::ivec2 framebuffer) const {
  constexpr float kMostQuads = 400;  // along the longer side
  const glm::vec2 room = area.high - area.low;
  if (picture.empty() || room.x < 1 || room.y < 1) return;
  const glm::vec2 pixels(picture.width(), picture.height());
  const glm::vec2 half_size = pixels / std::max(pixels.x, pixels.y);
  const glm::ivec2 quads(glm::max(glm::min(pixels, half_size * kMostQuads), 1.0F));
  const glm::vec3 eye =
      camera.distance * glm::vec3(std::sin(camera.turn) * std::cos(camera.tilt),
                                  -std::cos(camera.turn) * std::cos(camera.tilt), std::sin(camera.tilt));
  const glm::mat4 to_clip = glm::perspective(0.6F, room.x / room.y, 0.05F, 20.0F) *
                            glm::lookAt(eye, glm::vec3(0, 0, -0.1F), glm::vec3(0, 0, 1));

  const auto uniform = [&](const char* name) { return glGetUniformLocation(program_.get(), name); };
  glViewport(static_cast<int>(area.low.x), framebuffer.y - static_cast<int>(area.high.y), static_cast<int>(room.x),
             static_cast<int>(room.y));
  glEnable(GL_DEPTH_TEST);
  glUseProgram(program_.get());
  glUniformMatrix4fv(uniform("to_clip"), 1, GL_FALSE, glm::value_ptr(to_clip));
  glUniform3f(uniform("size"), half_size.x, half_size.y, height);
  glUniform2i(uniform("quads"), quads.x, quads.y);
  glUniform3fv(uniform("eye"), 1, glm::value_ptr(eye));
  glBindTexture(GL_TEXTURE_2D, picture.texture());
  glBindVertexArray(vertices_.get());
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (quads.x + 1), quads.y);
  glDisable(GL_DEPTH_TEST);
  glViewport(0, 0, framebuffer.x, framebuffer.y);
  check_gl("drawing the relief");
}

}  // namespace phasor::render
