#pragma once

#include <imgui.h>

#include <deque>
#include <map>

#include "sim/core/stopwatch.h"

namespace phasor::ui {

// Turns fingers into Dear ImGui's mouse. One finger clicks, drags or scrolls a pane, and a long press is a right click.
// Two are the middle button and the wheel, and so they pan and zoom.
class Gestures {
 public:
  struct Touch {
    int finger = 0;
    bool is_down = false;
    ImVec2 place;
  };

  void add(Touch touch) { waiting_.push_back(touch); }
  [[nodiscard]] bool is_busy() const { return !waiting_.empty() || !fingers_.empty(); }
  // Before each frame.
  void follow();

 private:
  enum class State { idle, undecided, dragging, scrolling, pinching, spent };

  void take(Touch touch);
  void decide(ImVec2 place);
  void lift();
  void pinch();

  std::deque<Touch> waiting_;
  std::map<int, ImVec2> fingers_;
  State state_ = State::idle;
  int frames_to_wait_ = 0;
  Stopwatch since_touch_;
  ImVec2 start_;
  ImVec2 first_scroll_;
  ImGuiID scrolled_ = 0;
  float spread_ = 0;
};

}  // namespace phasor::ui
