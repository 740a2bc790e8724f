#pragma once

#include <optional>
#include <string>

#include "app/platform/linux/wayland_patch.h"

namespace phasor::ui {

// Where neither the compositor nor libdecor draws a title bar, GLFW gives a blank grey strip that moves the window.
// This lays the title and the usual three buttons over that.
class TitleBar : NonCopyable {
 public:
  TitleBar(const WaylandServices& services, GLFWwindow* window) : services_(services), window_(window) {}

  // Once Dear ImGui has drawn a frame, since it lends its font and its colours.
  void draw(const std::string& title, int width);

 private:
  struct Look {
    std::string title;
    glm::ivec2 size{};
    int scale = 1;
    std::uint32_t background = 0;
    int hovered = -1;  // a button, counted from the right

    bool operator==(const Look&) const = default;
  };

  void listen();
  void press() const;
  void paint();

  const WaylandServices& services_;
  GLFWwindow* window_;
  std::optional<WaylandPatch> patch_;
  Owned<wl_pointer> pointer_{nullptr, wl_pointer_destroy};
  bool is_pointed_at_ = false;
  int hovered_ = -1;
  Look look_;
};

}  // namespace phasor::ui
