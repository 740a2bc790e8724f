#pragma once

#include <string>
#include <string_view>

#include "app/scene/document/node.h"
#include "app/scene/schema/schema.h"

namespace phasor::document {

// Sets the value at a path such as "source.0.phase", "monitor.behind.center" or a parameter's name. It makes tables
// on the way, and drops a key that says the same thing another way. Throws InputError if there can be no such place.
void set_value(Document& document, std::string_view path, Node value);

// Null if there is nothing there.
const Node* find_value(const Document& document, std::string_view path);

void erase_value(Document& document, std::string_view path);

// Returns the new entry's id.
int add_entry(Document& document, const Section& section, Node entry);

// Null if the entry names no known kind.
const Variant* variant_of(const Section& section, const Node& entry);

}  // namespace phasor::document
