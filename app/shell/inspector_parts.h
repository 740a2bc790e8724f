#pragma once

#include "app/shell/inspector.h"

// What the inspector's files share.
namespace phasor::ui {

using document::Node;
using Type = Property::Type;

// What the ends of that property's slider are multiples of.
double scale_of(const edit::Snapshot& snapshot, const Property& property);
// Shows the number at that path, and returns its new text.
std::optional<std::string> number_control(Workspace& workspace, Property property, const std::string& path,
                                          std::string label, const std::string& typed,
                                          std::optional<double> automatic = std::nullopt);
void table_controls(Workspace& workspace, const std::string& path, const document::Properties& properties,
                    const Node& node);
// What a key, or a table of them, starts as when it is added.
Node typical_value(const edit::Snapshot& snapshot, const Property& property);
Node typical_table(const edit::Snapshot& snapshot, const document::Properties& properties);
void material_control(Workspace& workspace, const std::string& path, const Property& property, const Node* node);

}  // namespace phasor::ui
