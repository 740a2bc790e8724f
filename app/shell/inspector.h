#pragma once

#include <optional>
#include <string>

#include "app/shell/names.h"

// Controls made from the schema's description of a key.
namespace phasor::ui {

// `owner` is the path of the table, or empty for the top of the file. `automatic` is the value in use when the key
// is left out and has no fixed default.
void property_control(Workspace& workspace, const std::string& owner, const document::Property& property,
                      std::optional<double> automatic = std::nullopt);
void property_control(Workspace& workspace, const std::string& owner, const document::Properties& properties,
                      std::string_view key, std::optional<double> automatic = std::nullopt);

// Two boxes for a pair whose every digit counts. Returns the new pair.
std::optional<document::Node> point_control(std::string_view label, std::string_view help, document::Node point);

// Every control for an object, a source or a monitor.
void entry_controls(Workspace& workspace, const edit::Entry& entry);

std::vector<std::string> material_names();

}  // namespace phasor::ui
