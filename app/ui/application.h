#pragma once

#include "app/document/node.h"
#include "sim/core/backend.h"

namespace phasor::ui {

// Returns when the user closes it. With a `kernel_file`, it opens on the lab.
void open_window(const document::Document& document, const BackendChoice& backend, const std::string& kernel_file);

}  // namespace phasor::ui
