#pragma once

// Reaching every control without a pointer: Tab goes through a pane's controls, and F6 to the next pane.
namespace phasor::ui {

// At the start of each frame.
void follow_keyboard();
// If so, Space, Enter, Esc and the arrows belong to the control that has the focus.
bool is_navigating();
// Enter was pressed, and for no button.
bool is_confirmed();
// For the last control, if it has the focus: −1, 0 or 1, by the left and right arrows.
int arrow_steps();
// For a control that is drawn by hand.
void outline_if_focused();

}  // namespace phasor::ui
