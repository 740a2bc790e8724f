#include "app/shell/window.h"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <implot.h>

#include <thread>

#include "render/gl.h"

namespace phasor::ui {
namespace {

constexpr double kShortestFrame = 1.0 / 63;
constexpr int kFramesToSettle = 3;  // Dear ImGui lays some things out a frame late

}  // namespace

Window::Window() {
  ImGui::GetIO().IniFilename = nullptr;
  if (!ImGui_ImplOpenGL3_Init(render::kShaderVersion)) throw std::runtime_error("cannot start the interface");
  ImPlot::CreateContext();
}

Window::~Window() {
  ImPlot::DestroyContext();
  ImGui_ImplOpenGL3_Shutdown();
}

bool Window::wait(double seconds) {
  if (!kInBrowser) std::this_thread::sleep_for(std::chrono::duration<double>(kShortestFrame - since_frame_.seconds()));
  const ImVector<ImGuiInputEvent>& input = ImGui::GetCurrentContext()->InputEventsQueue;
  const bool owed = (frames_owed_ > 0 || !input.empty() || fonts_.is_searching()) && !minimised();
  if (!take_events(owed ? 0 : seconds) && !owed && since_frame_.seconds() < seconds) return false;
  frames_owed_ = input.empty() ? std::max(0, frames_owed_ - 1) : kFramesToSettle;
  since_frame_ = {};
  return true;
}

std::string Window::begin_frame(bool light, float lines) {
  start_frame();
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float fitted = std::round(16 * std::min(size.y, size.x * 0.6F) / std::max(1.0F, lines)) / 16;
  // A page may be as small as a phone.
  const Theme theme{lines > 0 ? std::max(fitted, kInBrowser ? scale() : 0) : scale(), light, is_for_fingers()};
  if (theme != theme_) apply_theme(theme_ = theme);
  std::string notice = fonts_.update();
  ImGui_ImplOpenGL3_NewFrame();
  gate_.new_frame();
  return notice;
}

void Window::draw_interface() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  render::check_gl("drawing the interface");
}

}  // namespace phasor::ui
