#include "render/picture_view.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace phasor::render {

void PictureView::draw(const PictureTexture& picture, Area place, Area clip, glm::ivec2 framebuffer) const {
  if (picture.empty()) return;
  const glm::vec2 window(framebuffer);
  const glm::mat4 to_clip =
      glm::scale(glm::translate(glm::ortho(0.0F, window.x, window.y, 0.0F), glm::vec3(place.low, 0)),
                 glm::vec3(place.high - place.low, 1));
  const glm::ivec2 low(glm::round(clip.low));
  const glm::ivec2 high(glm::max(glm::round(clip.high), glm::round(clip.low)));
  glEnable(GL_SCISSOR_TEST);
  glScissor(low.x, framebuffer.y - high.y, high.x - low.x, high.y - low.y);
  glUseProgram(program_.get());
  glUniformMatrix4fv(glGetUniformLocation(program_.get(), "to_clip"), 1, GL_FALSE, glm::value_ptr(to_clip));
  glBindTexture(GL_TEXTURE_2D, picture.texture());
  glBindVertexArray(vertices_.get());
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  glDisable(GL_SCISSOR_TEST);
  check_gl("drawing the picture");
}

void clear_window(glm::ivec2 framebuffer, float red, float green, float blue) {
  glViewport(0, 0, framebuffer.x, framebuffer.y);
  glClearColor(red, green, blue, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  check_gl("clearing the window");
}

std::vector<std::uint32_t> read_pixels(glm::ivec2 corner, glm::ivec2 size, glm::ivec2 framebuffer) {
  std::vector<std::uint32_t> pixels(static_cast<std::size_t>(size.x) * size.y);
  glReadPixels(corner.x, framebuffer.y - corner.y - size.y, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  check_gl("reading the window");
  const auto row = [&](std::ptrdiff_t y) { return pixels.begin() + y * size.x; };
  for (int y = 0; y < size.y / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
  return pixels;
}

}  // namespace phasor::render
