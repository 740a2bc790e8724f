#include "app/platform/desktop/wayland_window.h"

#include <array>
#include <ranges>
#include <vector>

#include "app/platform/linux/title_bar.h"

namespace phasor::ui {
namespace {

using Outputs = std::vector<wl_output*>;

constexpr wl_surface_listener kOutputListener{
    .enter = [](void* data, wl_surface*, wl_output* output) { static_cast<Outputs*>(data)->push_back(output); },
    .leave = [](void* data, wl_surface*, wl_output* output) { std::erase(*static_cast<Outputs*>(data), output); }};

// A window is not told its place. The compositor does tell each surface its screens, but GLFW keeps that to itself. So
// a clear pixel of our own lies in the middle of the window.
class PatchedWindow final : public WaylandWindow {
 public:
  explicit PatchedWindow(GLFWwindow* window) : window_(window), pixel_(services_, window), bar_(services_, window) {
    wl_surface_add_listener(pixel_.surface(), &kOutputListener, &outputs_);
    pixel_.show(std::array{0U}, {1, 1}, 1, 0);
  }

  void draw(const std::string& title) override {
    glm::ivec2 size{};
    glfwGetWindowSize(window_, &size.x, &size.y);
    pixel_.move_to(size / 2);
    bar_.draw(title, size.x);
  }

  [[nodiscard]] GLFWmonitor* monitor() const override {
    int count = 0;
    GLFWmonitor** all = glfwGetMonitors(&count);
    for (const wl_output* output : outputs_ | std::views::reverse) {
      for (GLFWmonitor* each : std::span(all, count)) {
        if (glfwGetWaylandMonitor(each) == output) return each;
      }
    }
    return nullptr;
  }

 private:
  GLFWwindow* window_;
  WaylandServices services_;
  Outputs outputs_;  // the latest last
  WaylandPatch pixel_;
  TitleBar bar_;
};

}  // namespace

std::unique_ptr<WaylandWindow> make_wayland_window(GLFWwindow* window) {
  return std::make_unique<PatchedWindow>(window);
}

}  // namespace phasor::ui
