#pragma once

#include <string>
#include <string_view>

#include "app/scene/document/node.h"

namespace phasor::io {

// Throws InputError with the line. `origin` is what messages call the text.
document::Document parse_document(std::string_view text, const std::string& origin);

// What follows the = of a --set: TOML if it starts as a list, a table or a string does, and otherwise just the text.
document::Node parse_setting(std::string_view text);

// Keeps the order of keys, every value as typed, and the comments.
std::string to_toml(const document::Document& document);
// One value, on one line.
std::string inline_toml(const document::Node& node);

}  // namespace phasor::io
