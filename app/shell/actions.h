#pragma once

#include "app/shell/desk.h"

namespace phasor::ui {

// Does what the keys of this frame ask.
void read_keys(Desk& desk);
// True while a key is held whose repeats should be undone together.
bool is_nudging();
// What `?` shows.
void key_list(Desk& desk);
// At the pointer, from when it is `asked` for.
void edit_menu(Desk& desk, bool asked);

}  // namespace phasor::ui
