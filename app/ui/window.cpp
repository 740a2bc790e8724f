#include "app/ui/window.h"

#include "render/gl.h"  // before GLFW

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <implot.h>

#include <algorithm>
#include <span>
#include <thread>

#include "app/ui/theme.h"

namespace phasor::ui {
namespace {

constexpr glm::ivec2 kUsualSize{1440, 860};
constexpr glm::ivec2 kSmallestSize{800, 480};
constexpr double kShortestFrame = 1.0 / 63;
constexpr int kFramesToSettle = 2;  // Dear ImGui lays some things out a frame late

[[noreturn]] void fail(const std::string& doing) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  throw std::runtime_error(doing + " (" + (reason ? reason : "no reason given") +
                           "); 'phasor render' and 'phasor run' need no display");
}

GLFWmonitor* monitor_at(glm::ivec2 point) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    glm::ivec2 corner{};
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    const glm::ivec2 inside = point - corner;
    if (mode && inside.x >= 0 && inside.y >= 0 && inside.x < mode->width && inside.y < mode->height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

glm::ivec2 first_size() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (!monitor) return kUsualSize;
  glm::ivec2 room{};
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  const glm::ivec2 wanted(glm::vec2(kUsualSize) * ImGui_ImplGlfw_GetContentScaleForMonitor(monitor));
  return {std::min(wanted.x, room.x), std::min(wanted.y, room.y)};
}

}  // namespace

Window::Library::Library() {
  // Otherwise GLFW tries Wayland first, whose library complains aloud.
  if (!std::getenv("WAYLAND_DISPLAY")) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_FALSE) fail("cannot reach a display");
}

Window::Library::~Library() { glfwTerminate(); }

void Window::Destroy::operator()(GLFWwindow* window) const { glfwDestroyWindow(window); }

Window::Window() {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // a projector keeps the picture while another window has the focus
  const glm::ivec2 size = first_size();
  window_.reset(glfwCreateWindow(size.x, size.y, "Phasor", nullptr, nullptr));
  if (!window_) fail("cannot open a window with OpenGL 3.3");
  glfwSetWindowSizeLimits(window_.get(), kSmallestSize.x, kSmallestSize.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_.get());
  if (gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress)) == 0) fail("cannot load OpenGL");
  glfwSwapInterval(1);
  glfwSetWindowUserPointer(window_.get(), this);
  glfwSetDropCallback(window_.get(), [](GLFWwindow* window, int count, const char** paths) {
    static_cast<Window*>(glfwGetWindowUserPointer(window))->dropped_.assign(paths, paths + count);
  });

  ImGui::CreateContext();
  ImPlot::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  load_fonts();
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

void Window::toggle_full_screen() {
  GLFWwindow* window = window_.get();
  if (glfwGetWindowMonitor(window)) {
    return glfwSetWindowMonitor(window, nullptr, windowed_place_.x, windowed_place_.y, windowed_size_.x,
                                windowed_size_.y, 0);
  }
  glfwGetWindowPos(window, &windowed_place_.x, &windowed_place_.y);
  glfwGetWindowSize(window, &windowed_size_.x, &windowed_size_.y);
  GLFWmonitor* monitor = monitor_at(windowed_place_ + windowed_size_ / 2);
  const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
  if (mode) glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

std::vector<std::string> Window::take_dropped_files() { return std::exchange(dropped_, {}); }

void Window::wait(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(kShortestFrame - since_frame_.seconds()));
  const ImVector<ImGuiInputEvent>& input = ImGui::GetCurrentContext()->InputEventsQueue;
  if ((frames_owed_ > 0 || !input.empty()) && !minimised()) {
    --frames_owed_;
    glfwPollEvents();
  } else {
    glfwWaitEventsTimeout(seconds);
  }
  if (!input.empty()) frames_owed_ = kFramesToSettle;
  since_frame_ = {};
}

void Window::wake() { glfwPostEmptyEvent(); }

void Window::begin_frame() {
  const float scale = ImGui_ImplGlfw_GetContentScaleForWindow(window_.get());
  if (scale != scale_) apply_theme(scale_ = scale);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
}

void Window::draw_interface() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  render::check_gl("drawing the interface");
}

void Window::show() { glfwSwapBuffers(window_.get()); }

}  // namespace phasor::ui
