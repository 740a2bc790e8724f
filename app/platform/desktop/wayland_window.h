#pragma once

#include <memory>
#include <string>

#include "sim/core/non_copyable.h"

struct GLFWmonitor;
struct GLFWwindow;

namespace phasor::ui {

// What GLFW leaves out under Wayland: the screen that a window is on, and on some desktops its title bar.
class WaylandWindow : NonCopyable {
 public:
  virtual ~WaylandWindow() = default;

  // Before each frame is shown.
  virtual void draw(const std::string& title) = 0;
  // Null until the window has been shown.
  [[nodiscard]] virtual GLFWmonitor* monitor() const = 0;
};

std::unique_ptr<WaylandWindow> make_wayland_window(GLFWwindow* window);

}  // namespace phasor::ui
