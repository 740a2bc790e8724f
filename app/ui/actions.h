#pragma once

#include <span>

#include "app/ui/explorer.h"
#include "app/ui/filing.h"
#include "app/ui/wave_view.h"

namespace phasor::ui {

// What keys, buttons and menus act on.
struct Desk {
  edit::Workspace workspace;
  Backend backend;
  Filing filing{workspace};
  Explorer explorer{workspace, filing, backend};
  WaveView waves{};
  bool wants_screenshot = false;
  bool wants_full_screen = false;
  bool lists_keys = false;
};

// Does what the keys of this frame ask.
void read_keys(Desk& desk);
// True while a key is held whose repeats should be undone together.
bool is_nudging();
// What `?` shows.
void key_list(Desk& desk);
// At the pointer, from when it is `asked` for.
void edit_menu(Desk& desk, bool asked);

}  // namespace phasor::ui
