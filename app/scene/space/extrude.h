#pragma once

#include "app/scene/document/node.h"

namespace phasor::document {

struct Extruded {
  Document scene;
  std::vector<std::string> left_out;  // such as "object.2"
};

// The scene with its objects drawn out through a new depth, along z. Throws InputError unless it is a flat scene of
// electromagnetic waves.
Extruded extruded(const Document& flat);

}  // namespace phasor::document
