#pragma once

#include <span>

#include "render/gl.h"
#include "sim/core/embedded.h"

namespace phasor {

// Made by the build from shaders/.
std::span<const EmbeddedFile> shader_files();

}  // namespace phasor

namespace phasor::render {

// Links the shaders NAME_vertex and NAME_fragment.
GlObject make_program(const std::string& name);

}  // namespace phasor::render
