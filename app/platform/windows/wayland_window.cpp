#include "app/platform/desktop/wayland_window.h"

namespace phasor::ui {

std::unique_ptr<WaylandWindow> make_wayland_window(GLFWwindow* /*window*/) { return nullptr; }

}  // namespace phasor::ui
