#pragma once

#include <string>

#include "tests/support/desktop.h"

// What a user does with the panel and the tools.
namespace phasor::ui {

inline void type_into(const test::Desktop& desktop, const std::string& label, const std::string& text) {
  desktop.click("text: ", label);
  desktop.press({"ctrl+a"});
  desktop.type(text);
  desktop.press({"Return"});
}

inline void choose(const test::Desktop& desktop, const std::string& label, const std::string& option) {
  desktop.click("choice: ", label);
  desktop.click(option);
}

inline void place(const test::Desktop& desktop, const std::string& tool, double x, double y) {
  desktop.click(tool + ": ");
  desktop.click(desktop.box("domain").at(x, y));
}

}  // namespace phasor::ui
