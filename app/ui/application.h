#pragma once

#include "app/document/node.h"
#include "sim/core/backend.h"

namespace phasor::ui {

// Returns when the user closes it.
void open_window(const document::Document& document, const BackendChoice& backend);

}  // namespace phasor::ui
