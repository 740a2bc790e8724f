#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/non_copyable.h"

struct ImFontLoader;

namespace phasor::ui {

// The system's side of the window: its OpenGL context, and a Dear ImGui context that its input goes to.
class NativeWindow : NonCopyable {
 public:
  NativeWindow();
  ~NativeWindow();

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
  // From any thread.
  static void wake();
  void show();

  // Draws any letter in the system's own fonts. Null where those are files, for Dear ImGui to read.
  static const ImFontLoader* system_letters();

 protected:
  // Waits that long for input or a wake(). A browser cannot wait, and returns false if neither has come.
  bool take_events(double seconds);
  // Tells Dear ImGui the size and the time.
  void start_frame();
  // How much larger than usual the screen wants the interface.
  [[nodiscard]] float scale() const;
  [[nodiscard]] bool is_for_fingers() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace phasor::ui
