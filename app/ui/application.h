#pragma once

#include <optional>

#include "app/document/node.h"
#include "sim/core/backend.h"

namespace phasor::ui {

struct Opening {
  document::Document scene{};
  std::optional<document::Document> lesson{};
  std::string kernel_file{};
  bool present = false;
};

// Returns when the user closes it.
void open_window(const Opening& opening, const BackendChoice& backend);

}  // namespace phasor::ui
