#pragma once

#include <glm/vec2.hpp>
#include <memory>

#include "sim/core/non_copyable.h"

struct GLFWmonitor;
struct GLFWwindow;

namespace phasor::ui {

// Finds the screen that a window is on under Wayland, where a window is not told its place. The compositor does tell
// each surface its screens, but GLFW keeps that to itself. So this lays a clear pixel of its own on the window.
class ScreenFinder : NonCopyable {
 public:
  explicit ScreenFinder(GLFWwindow* window);
  ~ScreenFinder();

  // Moves the pixel, with the window's next frame.
  void watch(glm::ivec2 point);
  // Null until the window has been shown.
  [[nodiscard]] GLFWmonitor* monitor() const;

 private:
  struct Pixel;
  std::unique_ptr<Pixel> pixel_;
};

}  // namespace phasor::ui
