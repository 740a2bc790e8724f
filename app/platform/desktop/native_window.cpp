#include "app/platform/native_window.h"

#include "render/gl.h"  // before GLFW

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui_impl_glfw.h>

#include <glm/common.hpp>
#include <span>

#include "app/platform/desktop/wayland_window.h"
#include "sim/core/stopwatch.h"

namespace phasor::ui {
namespace {

constexpr glm::ivec2 kUsualSize{1440, 860};
constexpr glm::ivec2 kSmallestSize{800, 480};

[[noreturn]] void fail(const std::string& doing) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  throw std::runtime_error(doing + " (" + (reason ? reason : "no reason given") +
                           "); 'phasor render' and 'phasor run' need no display");
}

std::span<GLFWmonitor*> monitors() {
  int count = 0;
  GLFWmonitor** all = glfwGetMonitors(&count);
  return {all, static_cast<std::size_t>(count)};
}

GLFWmonitor* monitor_at(glm::ivec2 point) {
  for (GLFWmonitor* monitor : monitors()) {
    glm::ivec2 corner{};
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    const glm::ivec2 inside = point - corner;
    if (mode && inside.x >= 0 && inside.y >= 0 && inside.x < mode->width && inside.y < mode->height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

bool is_wayland() { return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND; }

// Wayland scales a window by itself, but gives a screen in pixels, with its bars. Nor does it say which it will use.
glm::ivec2 first_size_on_wayland() {
  constexpr float kShareWithoutBars = 0.9F;
  glm::ivec2 size = kUsualSize;
  for (GLFWmonitor* monitor : monitors()) {
    glm::ivec2 pixels{};
    float scale = 1;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &pixels.x, &pixels.y);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    size = glm::min(size, glm::ivec2(glm::vec2(pixels) * kShareWithoutBars / scale));
  }
  return glm::max(size, kSmallestSize);
}

glm::ivec2 first_size() {
  if (is_wayland()) return first_size_on_wayland();
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (!monitor) return kUsualSize;
  glm::ivec2 room{};
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  const glm::ivec2 wanted(glm::vec2(kUsualSize) * ImGui_ImplGlfw_GetContentScaleForMonitor(monitor));
  // Windows would add the title bar, and let the window hang off the screen.
  if (glfwGetPlatform() == GLFW_PLATFORM_WIN32 && (8 * wanted.x > 7 * room.x || 8 * wanted.y > 7 * room.y))
    glfwWindowHint(GLFW_MAXIMIZED, GLFW_TRUE);
  return glm::min(wanted, room);
}

struct Glfw : NonCopyable {
  Glfw() {
    // Otherwise GLFW tries Wayland first, whose library complains aloud.
    if (!std::getenv("WAYLAND_DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE)
      glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    if (glfwInit() == GLFW_FALSE) fail("cannot reach a display");
  }
  ~Glfw() { glfwTerminate(); }
};

}  // namespace

struct NativeWindow::State {
  Glfw library;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window{nullptr, glfwDestroyWindow};
  std::unique_ptr<WaylandWindow> wayland;
  std::string title;
  std::vector<std::string> dropped;
  glm::ivec2 windowed_place{};
  glm::ivec2 windowed_size{};

  [[nodiscard]] GLFWmonitor* own_monitor() const {
    if (!wayland) return monitor_at(windowed_place + windowed_size / 2);
    // A window is on no screen until its first frame.
    constexpr double kLongestWait = 1;
    for (const Stopwatch watch; !wayland->monitor() && watch.seconds() < kLongestWait; glfwWaitEventsTimeout(0.016))
      glfwSwapBuffers(window.get());
    return wayland->monitor() ? wayland->monitor() : glfwGetPrimaryMonitor();
  }
};

NativeWindow::NativeWindow() : state_(std::make_unique<State>()) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // a projector keeps the picture while another window has the focus
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "phasor");  // by which a desktop finds its entry and its icon
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "phasor");
  const glm::ivec2 size = first_size();
  GLFWwindow* window = glfwCreateWindow(size.x, size.y, "Phasor", nullptr, nullptr);
  if (!window) fail("cannot open a window with OpenGL 3.3");
  state_->window.reset(window);
  glfwSetWindowSizeLimits(window, kSmallestSize.x, kSmallestSize.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  if (gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress)) == 0) fail("cannot load OpenGL");
  glfwSwapInterval(1);
  if (is_wayland()) state_->wayland = make_wayland_window(window);
  glfwSetWindowUserPointer(window, state_.get());
  glfwSetDropCallback(window, [](GLFWwindow* target, int count, const char** paths) {
    static_cast<State*>(glfwGetWindowUserPointer(target))->dropped.assign(paths, paths + count);
  });
  ImGui::CreateContext();
  if (!ImGui_ImplGlfw_InitForOpenGL(window, true)) fail("cannot start the interface");
}

NativeWindow::~NativeWindow() {
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

bool NativeWindow::take_close_request() {
  if (glfwWindowShouldClose(state_->window.get()) == GLFW_FALSE) return false;
  glfwSetWindowShouldClose(state_->window.get(), GLFW_FALSE);
  if (minimised()) glfwRestoreWindow(state_->window.get());  // there may be a question to answer
  return true;
}

glm::ivec2 NativeWindow::framebuffer() const {
  glm::ivec2 size{};
  glfwGetFramebufferSize(state_->window.get(), &size.x, &size.y);
  return size;
}

bool NativeWindow::minimised() const {
  return framebuffer().x == 0 || framebuffer().y == 0 ||
         glfwGetWindowAttrib(state_->window.get(), GLFW_ICONIFIED) == GLFW_TRUE;
}

void NativeWindow::set_title(const std::string& title) {
  if (title != state_->title) glfwSetWindowTitle(state_->window.get(), (state_->title = title).c_str());
}

std::vector<std::string> NativeWindow::displays() {
  std::vector<std::string> names;
  for (GLFWmonitor* monitor : monitors()) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    names.push_back(fmt::format("{}: {}, {}×{}", names.size() + 1, glfwGetMonitorName(monitor), mode ? mode->width : 0,
                                mode ? mode->height : 0));
  }
  return names;
}

bool NativeWindow::is_full_screen() const { return glfwGetWindowMonitor(state_->window.get()) != nullptr; }

void NativeWindow::set_full_screen(bool on, std::optional<std::size_t> display) {
  GLFWwindow* window = state_->window.get();
  if (!is_full_screen()) {
    if (!state_->wayland) glfwGetWindowPos(window, &state_->windowed_place.x, &state_->windowed_place.y);
    glfwGetWindowSize(window, &state_->windowed_size.x, &state_->windowed_size.y);
  } else if (!on) {
    glfwSetWindowMonitor(window, nullptr, state_->windowed_place.x, state_->windowed_place.y, state_->windowed_size.x,
                         state_->windowed_size.y, 0);
  }
  if (!on) return;
  GLFWmonitor* monitor = display && *display < monitors().size() ? monitors()[*display] : state_->own_monitor();
  const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
  if (mode) glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

std::vector<std::string> NativeWindow::take_dropped_files() { return std::exchange(state_->dropped, {}); }

void NativeWindow::wake() { glfwPostEmptyEvent(); }

void NativeWindow::show() {
  if (state_->wayland) state_->wayland->draw(state_->title);
  glfwSwapBuffers(state_->window.get());
}

const ImFontLoader* NativeWindow::system_letters() { return nullptr; }

// NOLINTBEGIN(readability-convert-member-functions-to-static): in a browser these need the state
bool NativeWindow::take_events(double seconds) {
  seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
  return true;
}

void NativeWindow::start_frame() { ImGui_ImplGlfw_NewFrame(); }

bool NativeWindow::is_for_fingers() const { return false; }
// NOLINTEND(readability-convert-member-functions-to-static)

// On Wayland the interface's units are already as large as the screen's scale asks.
float NativeWindow::scale() const {
  return state_->wayland ? 1 : ImGui_ImplGlfw_GetContentScaleForWindow(state_->window.get());
}

}  // namespace phasor::ui
