#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/document/node.h"
#include "sim/core/embedded.h"

namespace phasor {

// Made by the build from assets/scenes.
std::span<const EmbeddedFile> built_in_scenes();

}  // namespace phasor

namespace phasor::io {

inline constexpr const char* kOpeningScene = "double-slit";
inline constexpr const char* kOpeningFractal = "julia-spirals";

document::Document load_built_in(std::string_view name);

// A file, or else a built-in name. Each setting is KEY=VALUE.
document::Document load_scene(const std::string& name, const std::vector<std::string>& settings = {});

void apply_setting(document::Document& document, std::string_view setting);

}  // namespace phasor::io
