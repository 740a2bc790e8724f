#pragma once

#include <string>

#include "app/shell/names.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

struct Desk;
// `readout` tells what is under the pointer.
void top_bar(Box box, Desk& desk, const std::string& readout);

struct Status {
  std::string text;
  std::string detail;
};
void bottom_bar(Box box, Desk& desk, const engine::Report& report, const Status& status);
void timeline(Box box, edit::Workspace& workspace, const engine::WaveReport& report);

// Shows the notice over the picture while it is fresh, and returns true if it did.
bool show_notice(Box over, const edit::Notice& notice);

}  // namespace phasor::ui
