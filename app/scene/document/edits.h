#pragma once

#include <string_view>

#include "app/scene/document/node.h"
#include "app/scene/kinds/section.h"

namespace phasor::document {

// Sets the value at a path such as "source.0.phase", "monitor.behind.center" or a parameter's name. It makes tables
// on the way, and drops a key that says the same thing another way. Throws InputError if there can be no such place.
void set_value(Document& document, std::string_view path, Node value);

// Null if there is nothing there.
const Node* find_value(const Document& document, std::string_view path);

void erase_value(Document& document, std::string_view path);

// Returns the new entry's id.
int add_entry(Document& document, const Section& section, Node entry);

// The same for a key of one of the schema's own tables.
inline void set_value(Document& document, const Property& key, Node value) {
  set_value(document, key.path(), std::move(value));
}
inline const Node* find_value(const Document& document, const Property& key) {
  return find_value(document, key.path());
}

// Gives each parameter that has an on_gpu the value for this machine, once.
void open_for(Document& document, const std::function<bool()>& has_gpu);

}  // namespace phasor::document
