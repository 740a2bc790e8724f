#pragma once

#include "app/shell/names.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

class DetailControls;
class Sketcher;

// The right-hand panel: title, top sliders, and then the tab's own controls. If it is `brief`, it has no text.
void side_panel(Box box, Workspace& workspace, bool brief, const std::function<void()>& controls);
// Of the parameters that are a formula's letters, or of the others.
void parameter_sliders(Workspace& workspace, bool letters);

// Returns the parameter's new value as text.
std::optional<std::string> slider_control(const document::Slider& slider, std::string label, double value, bool large);

void wave_controls(Workspace& workspace, const WaveReport& report, Sketcher& sketcher, DetailControls& detail);
// Each check, measured beside its theory.
void check_cards(Workspace& workspace, const WaveReport& report);
void scene_list(Workspace& workspace);
// "Lens, glass".
std::string describe(const edit::Entry& entry);
void compare_controls(Workspace& workspace);
// What sets that run apart from the other.
std::string comparison_label(const edit::Snapshot& page, std::size_t side);

}  // namespace phasor::ui
