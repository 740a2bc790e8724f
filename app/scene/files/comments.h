#pragma once

#include <string_view>

#include "app/scene/document/node.h"

namespace phasor::io {

// Gives each comment in the valid TOML `text` to the key or heading that it stands on or above, so that saving keeps
// it.
void attach_comments(std::string_view text, document::Document& document);

}  // namespace phasor::io
