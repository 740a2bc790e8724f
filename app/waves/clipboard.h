#pragma once

#include <string>
#include <string_view>

#include "app/scene/editing/entry.h"

namespace phasor::edit {

// The entries as TOML, with the parameters that they use.
std::string copy_text(const Document& document, const Ids& ids);

// Adds the entries in such a text, or in a whole scene, and returns their ids. Where the scene has them already, the
// copies are set aside a little. Throws InputError.
Ids paste_text(Document& document, const Setup& setup, std::string_view text);

// `stem` and the lowest number with which no monitor has it.
std::string free_monitor_name(const Document& document, std::string_view stem);

}  // namespace phasor::edit
