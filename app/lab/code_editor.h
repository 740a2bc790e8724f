#pragma once

#include <span>
#include <string>

#include "app/shell/widgets/widgets.h"
#include "sim/lab/program.h"

namespace phasor::ui {

// Monospaced, coloured code with line numbers. Lines that have a message are marked.
class CodeEditor {
 public:
  // It is an item of the current window. Returns the text as the user has left it.
  std::string show(std::string text, std::span<const lab::Message> messages, ImVec2 size, bool read_only = false);
  void view(const std::string& text, ImVec2 size) { show(text, {}, size, true); }
  void go_to(int line) { wanted_line_ = line; }

 private:
  static int assist(ImGuiInputTextCallbackData* data);

  std::string last_text_;
  int wanted_line_ = 0;
};

}  // namespace phasor::ui
