#pragma once

#include <span>
#include <string>

#include "app/shell/widgets/widgets.h"
#include "sim/lab/program.h"

namespace phasor::ui {

// What is drawn on and beside the lines.
struct CodeMarks {
  struct Note {
    int line = 0;
    std::string text;
    ImU32 ink = 0;
  };

  std::vector<lab::Message> messages{};
  std::vector<Note> notes{};  // in a column on the right
  int lit_line = 0;           // it is brought into view when it changes
};

// Monospaced, coloured code with line numbers.
class CodeEditor {
 public:
  // It is an item of the current window. Returns the text as the user has left it.
  std::string show(std::string text, const CodeMarks& marks, ImVec2 size, bool read_only = false);
  void view(const std::string& text, ImVec2 size) { show(text, {}, size, true); }
  void go_to(int line) { wanted_line_ = line; }
  // Whose note has just been clicked, or zero.
  [[nodiscard]] int clicked_line() const { return clicked_line_; }

 private:
  static int assist(ImGuiInputTextCallbackData* data);

  std::string last_text_;
  int wanted_line_ = 0;
  int lit_line_ = 0;
  int clicked_line_ = 0;
};

}  // namespace phasor::ui
