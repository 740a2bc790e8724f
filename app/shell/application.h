#pragma once

#include <functional>
#include <optional>

#include "app/scene/document/node.h"
#include "sim/core/backend.h"

namespace phasor::ui {

struct Opening {
  document::Document scene{};
  std::optional<document::Document> lesson{};
  std::string kernel_file{};
  bool present = false;
  bool full_screen = false;
  // For benchmarks: it is told the simulated time as each new picture of waves is shown, and false closes the window.
  std::function<bool(double)> watch{};
};

// Returns when the user closes it.
void open_window(const Opening& opening, BackendChoice backend);

}  // namespace phasor::ui
