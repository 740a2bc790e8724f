#include "app/shell/window.h"

#include "render/gl.h"  // before GLFW

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <implot.h>

#include <glm/common.hpp>
#include <thread>

namespace phasor::ui {
namespace {

constexpr glm::ivec2 kUsualSize{1440, 860};
constexpr glm::ivec2 kSmallestSize{800, 480};
constexpr double kShortestFrame = 1.0 / 63;
constexpr int kFramesToSettle = 3;  // Dear ImGui lays some things out a frame late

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
  return glm::min(wanted, room);
}

}  // namespace

Window::Library::Library() {
  // Otherwise GLFW tries Wayland first, whose library complains aloud.
  if (!std::getenv("WAYLAND_DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE)
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_FALSE) fail("cannot reach a display");
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window() : window_(nullptr, glfwDestroyWindow) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // a projector keeps the picture while another window has the focus
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "phasor");  // by which a desktop finds its entry and its icon
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "phasor");
  const glm::ivec2 size = first_size();
  window_.reset(glfwCreateWindow(size.x, size.y, "Phasor", nullptr, nullptr));
  if (!window_) fail("cannot open a window with OpenGL 3.3");
  glfwSetWindowSizeLimits(window_.get(), kSmallestSize.x, kSmallestSize.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_.get());
  if (gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress)) == 0) fail("cannot load OpenGL");
  glfwSwapInterval(1);
  if (is_wayland()) wayland_ = std::make_unique<ScreenFinder>(window_.get());
  glfwSetWindowUserPointer(window_.get(), this);
  glfwSetDropCallback(window_.get(), [](GLFWwindow* window, int count, const char** paths) {
    static_cast<Window*>(glfwGetWindowUserPointer(window))->dropped_.assign(paths, paths + count);
  });

  ImGui::CreateContext();
  ImPlot::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  if (!ImGui_ImplGlfw_InitForOpenGL(window_.get(), true) || !ImGui_ImplOpenGL3_Init("#version 330 core"))
    fail("cannot start the interface");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImPlot::DestroyContext();
  ImGui::DestroyContext();
}

bool Window::take_close_request() {
  if (glfwWindowShouldClose(window_.get()) == GLFW_FALSE) return false;
  glfwSetWindowShouldClose(window_.get(), GLFW_FALSE);
  if (minimised()) glfwRestoreWindow(window_.get());  // there may be a question to answer
  return true;
}

glm::ivec2 Window::framebuffer() const {
  glm::ivec2 size{};
  glfwGetFramebufferSize(window_.get(), &size.x, &size.y);
  return size;
}

bool Window::minimised() const {
  return framebuffer().x == 0 || framebuffer().y == 0 ||
         glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_TRUE;
}

void Window::set_title(const std::string& title) {
  if (title != title_) glfwSetWindowTitle(window_.get(), (title_ = title).c_str());
}

std::vector<std::string> Window::displays() {
  std::vector<std::string> names;
  for (GLFWmonitor* monitor : monitors()) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    names.push_back(fmt::format("{}: {}, {}×{}", names.size() + 1, glfwGetMonitorName(monitor), mode ? mode->width : 0,
                                mode ? mode->height : 0));
  }
  return names;
}

bool Window::is_full_screen() const { return glfwGetWindowMonitor(window_.get()) != nullptr; }

GLFWmonitor* Window::own_monitor() {
  if (!wayland_) return monitor_at(windowed_place_ + windowed_size_ / 2);
  // A window is on no screen until its first frame.
  constexpr double kLongestWait = 1;
  for (const Stopwatch watch; !wayland_->monitor() && watch.seconds() < kLongestWait;
       glfwWaitEventsTimeout(kShortestFrame))
    show();
  return wayland_->monitor() ? wayland_->monitor() : glfwGetPrimaryMonitor();
}

void Window::set_full_screen(bool on, std::optional<std::size_t> display) {
  GLFWwindow* window = window_.get();
  if (!is_full_screen()) {
    if (!wayland_) glfwGetWindowPos(window, &windowed_place_.x, &windowed_place_.y);
    glfwGetWindowSize(window, &windowed_size_.x, &windowed_size_.y);
  } else if (!on) {
    glfwSetWindowMonitor(window, nullptr, windowed_place_.x, windowed_place_.y, windowed_size_.x, windowed_size_.y, 0);
  }
  if (!on) return;
  GLFWmonitor* monitor = display && *display < monitors().size() ? monitors()[*display] : own_monitor();
  const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
  if (mode) glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

std::vector<std::string> Window::take_dropped_files() { return std::exchange(dropped_, {}); }

void Window::wait(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(kShortestFrame - since_frame_.seconds()));
  const ImVector<ImGuiInputEvent>& input = ImGui::GetCurrentContext()->InputEventsQueue;
  if ((frames_owed_ > 0 || !input.empty() || fonts_.is_searching()) && !minimised()) {
    frames_owed_ = std::max(0, frames_owed_ - 1);
    glfwPollEvents();
  } else {
    glfwWaitEventsTimeout(seconds);
  }
  if (!input.empty()) frames_owed_ = kFramesToSettle;
  since_frame_ = {};
}

void Window::wake() { glfwPostEmptyEvent(); }

std::string Window::begin_frame(bool light, float lines) {
  glm::ivec2 size{};
  glfwGetWindowSize(window_.get(), &size.x, &size.y);
  const float fitted = std::min(static_cast<float>(size.y), static_cast<float>(size.x) * 0.6F) / std::max(1.0F, lines);
  // On Wayland the interface's units are already as large as the screen's scale asks.
  const float usual = wayland_ ? 1 : ImGui_ImplGlfw_GetContentScaleForWindow(window_.get());
  const Theme theme{lines > 0 ? std::round(16 * fitted) / 16 : usual, light};
  if (wayland_) wayland_->watch(size / 2);
  if (theme != theme_) apply_theme(theme_ = theme);
  std::string notice = fonts_.update();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  gate_.new_frame();
  return notice;
}

void Window::draw_interface() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  render::check_gl("drawing the interface");
}

void Window::show() { glfwSwapBuffers(window_.get()); }

}  // namespace phasor::ui
