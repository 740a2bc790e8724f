#pragma once

#include "app/scene/editing/workspace.h"
#include "app/shell/widgets/widgets.h"

// Controls made from the schema's description of a key.
namespace phasor::ui {

using document::Property;
using document::schema;
using edit::Workspace;

// `automatic` is the value in use when the key is left out and has no fixed default.
void property_control(Workspace& workspace, const Property& property, std::optional<double> automatic = std::nullopt);
// These two show what is in use, which the file need not say. The first returns the option that was chosen, or null.
const document::Option* option_control(std::string_view label, const Property& property,
                                       const document::Option& current);
template <class Value>
void choice_control(Workspace& workspace, const document::Choice<Value>& choice, Value current) {
  if (const document::Option* chosen = option_control(choice.label, choice, choice.option_of(current)))
    workspace.set(choice, chosen->name);
}
inline void switch_control(Workspace& workspace, const Property& flag, bool on) {
  if (switch_control(flag.label.c_str(), on, flag.help)) workspace.set_flag(flag, !on);
}
// Two boxes for a pair whose every digit counts. Returns the new pair.
std::optional<document::Node> point_control(std::string_view label, std::string_view help, document::Node point);
// Every control for an entry.
void entry_controls(Workspace& workspace, const edit::Entry& entry);

// Of the parameters that are a formula's letters, or of the others.
void parameter_sliders(Workspace& workspace, bool letters);
// Returns the parameter's new value as text.
std::optional<std::string> slider_control(const document::Slider& slider, std::string label, double value, bool large,
                                          std::function<void()> button = {});

}  // namespace phasor::ui
