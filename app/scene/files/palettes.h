#pragma once

#include <filesystem>
#include <string_view>

#include "app/scene/document/node.h"

// Fractint's .map and GIMP's .gpl palettes. All of these throw InputError.
namespace phasor::io {

bool is_palette_file(const std::filesystem::path& file);

// A list of colours, as a scene holds them. `origin` is what messages call the text.
document::Node parse_palette(std::string_view text, const std::string& origin);
document::Node read_palette(const std::filesystem::path& file);
// Puts the colours in place of a palette file's name, whose path starts from `folder`.
void attach_palette(document::Document& document, const std::filesystem::path& folder);

}  // namespace phasor::io
