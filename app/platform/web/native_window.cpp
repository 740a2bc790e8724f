#include "app/platform/native_window.h"

#include <emscripten/html5.h>
#include <imgui_internal.h>

#include <array>
#include <atomic>
#include <stdexcept>
#include <utility>

#include "app/platform/web/gestures.h"
#include "sim/core/platform/web/page.h"

// The window is the page's canvas. Its units are the screen's own pixels, so that text is sharp at any ratio.
namespace phasor::ui {
namespace {

using emscripten::val;

// A page has one window.
std::atomic<bool>& woken() {
  static std::atomic<bool> flag;
  return flag;
}

void take_key(const std::string& name, bool is_down) {
  for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_NamedKey_END; ++key) {
    if (name == ImGui::GetKeyName(static_cast<ImGuiKey>(key)))
      ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(key), is_down);
  }
}

const char* cursor_name() {
  switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput:
      return "text";
    case ImGuiMouseCursor_Hand:
      return "pointer";
    case ImGuiMouseCursor_ResizeAll:
      return "move";
    case ImGuiMouseCursor_ResizeEW:
      return "ew-resize";
    case ImGuiMouseCursor_ResizeNS:
      return "ns-resize";
    default:
      return "default";
  }
}

}  // namespace

struct NativeWindow::State {
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = 0;
  glm::ivec2 size{};
  float scale = 1;
  Gestures gestures;
  std::string clipboard;  // as it was last copied or pasted
  std::vector<std::string> dropped;
  Stopwatch since_frame;

  // One of web/input.js's.
  void take(const val& event) {
    ImGuiIO& io = ImGui::GetIO();
    const auto type = event["type"].as<std::string>();
    const auto place = [&] { return ImVec2(event["x"].as<float>(), event["y"].as<float>()); };
    const auto text = [&] { return event["text"].as<std::string>(); };
    if (type == "modifiers") {
      for (const auto& [key, name] :
           {std::pair(ImGuiMod_Ctrl, "ctrl"), {ImGuiMod_Shift, "shift"}, {ImGuiMod_Alt, "alt"}})
        io.AddKeyEvent(key, event[name].as<bool>());
    } else if (type == "mouse") {
      io.AddMouseSourceEvent(ImGuiMouseSource_Mouse);
      io.AddMousePosEvent(place().x, place().y);
      for (unsigned button = 0; button < 3; ++button)
        io.AddMouseButtonEvent(static_cast<int>(button), (event["buttons"].as<unsigned>() >> button & 1U) != 0);
    }
    if (type == "leave") io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
    if (type == "wheel") io.AddMouseWheelEvent(place().x, place().y);
    if (type == "touch") gestures.add({event["finger"].as<int>(), event["down"].as<bool>(), place()});
    if (type == "key") take_key(text(), event["down"].as<bool>());
    if (type == "text") io.AddInputCharactersUTF8(text().c_str());
    if (type == "paste") clipboard = text();
    if (type == "drop") dropped.push_back(text());
    if (type == "blur") io.ClearInputKeys();
  }
};

NativeWindow::NativeWindow() : state_(std::make_unique<State>()) {
  EmscriptenWebGLContextAttributes wanted;
  emscripten_webgl_init_context_attributes(&wanted);
  wanted.majorVersion = 2;
  wanted.alpha = wanted.antialias = false;
  state_->context = emscripten_webgl_create_context("#window", &wanted);
  if (!state_->context || emscripten_webgl_make_context_current(state_->context) != EMSCRIPTEN_RESULT_SUCCESS)
    throw std::runtime_error("this browser has no WebGL 2, or it is turned off");
  ImGui::CreateContext();
  ImGui::GetIO().ConfigMacOSXBehaviors = false;  // the page sends Command as Ctrl
  ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  platform.Platform_ClipboardUserData = &state_->clipboard;
  static constexpr auto kClipboard = []() -> std::string& {
    return *static_cast<std::string*>(ImGui::GetPlatformIO().Platform_ClipboardUserData);
  };
  platform.Platform_GetClipboardTextFn = [](ImGuiContext*) { return kClipboard().c_str(); };
  platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
    page().call<emscripten::val>("copy", kClipboard() = text);
  };
  state_->size = {1, 1};
}

NativeWindow::~NativeWindow() {
  ImGui::DestroyContext();
  emscripten_webgl_destroy_context(state_->context);
}

bool NativeWindow::take_close_request() { return false; }
glm::ivec2 NativeWindow::framebuffer() const { return state_->size; }
bool NativeWindow::minimised() const { return false; }
void NativeWindow::set_title(const std::string& title) { page().call<void>("setTitle", title); }
bool NativeWindow::is_full_screen() const { return page().call<bool>("isFullScreen"); }
void NativeWindow::set_full_screen(bool on, std::optional<std::size_t> /*display*/) {
  page().call<void>("setFullScreen", on);
}
std::vector<std::string> NativeWindow::displays() { return {}; }
std::vector<std::string> NativeWindow::take_dropped_files() { return std::exchange(state_->dropped, {}); }
void NativeWindow::wake() { woken() = true; }
void NativeWindow::show() { page().call<void>("showFrame", std::string(cursor_name()), ImGui::GetIO().WantTextInput); }
float NativeWindow::scale() const { return state_->scale; }
bool NativeWindow::is_for_fingers() const { return page()["isForFingers"].as<bool>(); }

bool NativeWindow::take_events(double /*seconds*/) {
  const auto events = emscripten::vecFromJSArray<val>(page().call<val>("takeEvents"));
  for (const val& event : events) state_->take(event);
  const bool touched = state_->gestures.is_busy();
  state_->gestures.follow();
  return woken().exchange(false) || touched || !events.empty();
}

void NativeWindow::start_frame() {
  const auto size = page().call<val>("fitCanvas");
  state_->size = {size["width"].as<int>(), size["height"].as<int>()};
  state_->scale = size["scale"].as<float>();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(state_->size.x), static_cast<float>(state_->size.y)};
  io.DeltaTime = std::max(1e-4F, static_cast<float>(std::exchange(state_->since_frame, {}).seconds()));
  io.MouseDragThreshold = io.MouseDoubleClickMaxDist = (is_for_fingers() ? 12.0F : 6.0F) * state_->scale;
}

}  // namespace phasor::ui
