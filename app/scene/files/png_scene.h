#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/scene/document/node.h"
#include "sim/picture/colour.h"

// A fractal's PNG carries its scene, as text under the keyword "phasor-scene".
namespace phasor::io {

bool is_png(std::string_view bytes);

// The scene in it has the picture's size, so that rendering the PNG makes it again.
std::string to_png(std::span<const picture::Pixel> pixels, picture::Size size, document::Document scene);
// Nothing if it has none. Throws InputError if that is damaged.
std::optional<std::string> scene_in_png(std::string_view png, const std::string& origin);

}  // namespace phasor::io
