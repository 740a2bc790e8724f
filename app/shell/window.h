#pragma once

#include "app/platform/native_window.h"
#include "app/shell/widgets/fonts.h"
#include "app/shell/widgets/keyboard.h"
#include "app/shell/widgets/theme.h"
#include "sim/core/stopwatch.h"

namespace phasor::ui {

// The window as the shell draws in it: with its theme and fonts, and knowing when it needs a frame.
class Window : public NativeWindow {
 public:
  Window();
  ~Window();

  // Sleeps until there is input, a wake(), or the end of `seconds`; and never returns much faster than 60 times a
  // second. A browser returns at once, with false if none of those has come.
  bool wait(double seconds);

  // With `lines`, the interface is scaled up until the window is about that many of its units high. Returns a notice,
  // or nothing.
  std::string begin_frame(bool light, float lines);
  static void draw_interface();

 private:
  Theme theme_{.scale = 0};
  Fonts fonts_{system_letters()};
  InputGate gate_;
  int frames_owed_ = 2;
  Stopwatch since_frame_;
};

}  // namespace phasor::ui
