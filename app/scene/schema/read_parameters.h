#pragma once

#include "app/scene/document/setup.h"
#include "app/scene/schema/table_reader.h"

namespace phasor::document {

// Into the setup's scope and sliders. Each may use those before it.
void read_parameters(const TableReader& file, Setup& setup);

}  // namespace phasor::document
