#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/platform/screen_finder.h"
#include "app/shell/widgets/fonts.h"
#include "app/shell/widgets/keyboard.h"
#include "app/shell/widgets/theme.h"
#include "sim/core/stopwatch.h"

namespace phasor::ui {

// The desktop window, with its OpenGL, Dear ImGui and ImPlot contexts.
class Window : NonCopyable {
 public:
  Window();
  ~Window();

  // True once for each time that the user asks to close it.
  bool take_close_request();
  [[nodiscard]] glm::ivec2 framebuffer() const;
  [[nodiscard]] bool minimised() const;
  void set_title(const std::string& title);
  [[nodiscard]] bool is_full_screen() const;
  // On one of displays(), or on the one that it is on.
  void set_full_screen(bool on, std::optional<std::size_t> display = std::nullopt);
  static std::vector<std::string> displays();
  std::vector<std::string> take_dropped_files();

  // Sleeps until there is input, a wake(), or the end of `seconds`; and never returns much faster than 60 times a
  // second.
  void wait(double seconds);
  // From any thread.
  static void wake();

  // With `lines`, the interface is scaled up until the window is about that many of its units high. Returns a notice,
  // or nothing.
  std::string begin_frame(bool light, float lines);
  static void draw_interface();
  void show();

 private:
  struct Library : NonCopyable {
    Library();
    ~Library();
  };

  GLFWmonitor* own_monitor();

  Library library_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  std::unique_ptr<ScreenFinder> wayland_;  // null on X11
  std::string title_;
  std::vector<std::string> dropped_;
  glm::ivec2 windowed_place_{};
  glm::ivec2 windowed_size_{};
  Theme theme_{.scale = 0};
  Fonts fonts_;
  InputGate gate_;
  int frames_owed_ = 2;
  Stopwatch since_frame_;
};

}  // namespace phasor::ui
