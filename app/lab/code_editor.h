#pragma once

#include <span>
#include <string>

#include "app/shell/widgets/widgets.h"
#include "sim/lab/program.h"

namespace phasor::ui {

// Monospaced, coloured code with line numbers. Lines that have a message are marked.
class CodeEditor {
 public:
  // It is an item of the current window. Returns the text if the user has changed it.
  std::optional<std::string> edit(const std::string& text, std::span<const lab::Message> messages, ImVec2 size);
  void view(const std::string& text, ImVec2 size) { show(text, {}, size, true); }
  void go_to(int line) { wanted_line_ = line; }

 private:
  std::string show(std::string text, std::span<const lab::Message> messages, ImVec2 size, bool read_only);
  static int assist(ImGuiInputTextCallbackData* data);

  std::string last_text_;
  int wanted_line_ = 0;
};

}  // namespace phasor::ui
