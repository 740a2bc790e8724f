#pragma once

// Reaching every control without a pointer: Tab goes through a pane's controls, and F6 to the next pane.
namespace phasor::ui {

// A press takes a few frames to open or close a dialog, or to move the focus. Where frames are slow, the next press
// would come within those and go astray, so it is held back until they are over.
class InputGate {
 public:
  // In place of ImGui::NewFrame().
  void new_frame();

 private:
  int frames_to_wait_ = 0;
};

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
