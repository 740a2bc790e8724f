#pragma once

#include <string>

#include "app/ui/orders.h"
#include "app/ui/widgets.h"
#include "app/ui/workspace.h"

namespace phasor::ui {

// What the top bar and the keys ask of the application.
enum class Command { none, open, save, save_as, screenshot, full_screen, quit };

Command top_bar(Box box, Workspace& workspace);
Command read_keys(Workspace& workspace);

struct Status {
  std::string text;
  std::string detail;
};

void bottom_bar(Box box, Workspace& workspace, const Report& report, const Status& status);

// Shows the notice over the picture while it is fresh, and returns true if it did.
bool show_notice(Box over, const Notice& notice);

}  // namespace phasor::ui
