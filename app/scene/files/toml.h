#pragma once

#include <string>
#include <string_view>

#include "app/scene/document/node.h"

namespace phasor::io {

// Throws InputError with the line. `origin` is what messages call the text.
document::Document parse_document(std::string_view text, const std::string& origin);

// Gives each comment in the valid TOML `text` to the key or heading that it stands on or above, so that saving keeps
// it.
void attach_comments(std::string_view text, document::Document& document);
// The likeliest cure for a line that the TOML library has refused with this complaint.
std::string_view advice_for(std::string_view line, std::string_view complaint);

// What follows the = of a --set: TOML if it starts as a list, a table or a string does, and otherwise just the text.
document::Node parse_setting(std::string_view text);

// Keeps the order of keys, every value as typed, and the comments.
std::string to_toml(const document::Document& document);
// One value, on one line.
std::string inline_toml(const document::Node& node);

}  // namespace phasor::io
