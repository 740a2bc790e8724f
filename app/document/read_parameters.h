#pragma once

#include "app/document/fields.h"
#include "app/document/setup.h"

namespace phasor::document {

// Into the setup's scope and sliders. Each may use those before it.
void read_parameters(const Fields& file, Setup& setup);

}  // namespace phasor::document
