#include "app/platform/web/gestures.h"

#include <imgui_internal.h>

#include <cmath>

namespace phasor::ui {
namespace {

constexpr float kFingerSlip = 7;     // units that a tap may move
constexpr double kLongPress = 0.6;   // seconds
constexpr float kNotchZoom = 1.25F;  // as the pictures zoom

float distance(ImVec2 a, ImVec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

// What the wheel would scroll, or for a sideways stroke a pane that is meant to scroll so.
ImGuiWindow* scrollable(bool sideways) {
  if (ImGui::GetKeyOwner(ImGuiKey_MouseWheelY) != ImGuiKeyOwner_NoOwner) return nullptr;
  for (ImGuiWindow* pane = ImGui::GetCurrentContext()->HoveredWindow; pane; pane = pane->ParentWindow) {
    const bool meant = (pane->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0 &&
                       (!sideways || (pane->Flags & ImGuiWindowFlags_HorizontalScrollbar) != 0);
    if (meant && (sideways ? pane->ScrollMax.x : pane->ScrollMax.y) > 0) return pane;
    if ((pane->Flags & ImGuiWindowFlags_ChildWindow) == 0) break;
  }
  return nullptr;
}

}  // namespace

void Gestures::decide(ImVec2 place) {
  if (distance(place, start_) < kFingerSlip * ImGui::GetStyle().FontScaleDpi) return;
  const ImGuiWindow* pane = scrollable(std::abs(place.x - start_.x) > std::abs(place.y - start_.y));
  state_ = pane ? State::scrolling : State::dragging;
  if (!pane) return ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
  scrolled_ = pane->ID;
  first_scroll_ = pane->Scroll;
  ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
}

void Gestures::lift() {
  ImGuiIO& io = ImGui::GetIO();
  if (state_ == State::undecided)
    io.AddMouseButtonEvent(since_touch_.seconds() > kLongPress && !ImGui::IsAnyItemActive() && !scrollable(false)
                               ? ImGuiMouseButton_Right
                               : ImGuiMouseButton_Left,
                           true);
  for (int button = 0; button <= ImGuiMouseButton_Middle; ++button) io.AddMouseButtonEvent(button, false);
}

void Gestures::take(Touch touch) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMouseSourceEvent(ImGuiMouseSource_TouchScreen);
  const bool is_new = touch.is_down && !fingers_.contains(touch.finger);
  fingers_[touch.finger] = touch.place;
  if (!touch.is_down) {
    fingers_.erase(touch.finger);
    lift();
    state_ = fingers_.empty() ? State::idle : State::spent;
    if (fingers_.empty()) io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
  } else if (is_new && state_ == State::idle) {
    state_ = State::undecided;
    start_ = touch.place;
    since_touch_ = {};
    frames_to_wait_ = 2;  // until it is known what lies under the finger
    io.AddMousePosEvent(start_.x, start_.y);
  } else if (is_new) {
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    state_ = State::pinching;
    spread_ = 0;
  } else {
    if (state_ == State::undecided) decide(touch.place);
    if (state_ == State::dragging) io.AddMousePosEvent(touch.place.x, touch.place.y);
    if (ImGuiWindow* pane = state_ == State::scrolling ? ImGui::FindWindowByID(scrolled_) : nullptr) {
      ImGui::SetScrollY(pane, first_scroll_.y + start_.y - touch.place.y);
      if ((pane->Flags & ImGuiWindowFlags_HorizontalScrollbar) != 0)
        ImGui::SetScrollX(pane, first_scroll_.x + start_.x - touch.place.x);
    }
  }
}

void Gestures::pinch() {
  const ImVec2 a = fingers_.begin()->second;
  const ImVec2 b = fingers_.rbegin()->second;
  const float spread = std::max(1.0F, distance(a, b));
  ImGuiIO& io = ImGui::GetIO();
  if (spread_ > 0 && spread != spread_) io.AddMouseWheelEvent(0, std::log(spread / spread_) / std::log(kNotchZoom));
  io.AddMousePosEvent((a.x + b.x) / 2, (a.y + b.y) / 2);
  io.AddMouseButtonEvent(ImGuiMouseButton_Middle, true);
  spread_ = spread;
}

// Dear ImGui takes a wheel and a move in separate frames, so more are sent only once it has caught up.
void Gestures::follow() {
  const bool caught_up = ImGui::GetCurrentContext()->InputEventsQueue.empty();
  if (caught_up && frames_to_wait_ > 0) --frames_to_wait_;
  for (; !waiting_.empty() && frames_to_wait_ == 0; waiting_.pop_front()) {
    const Touch touch = waiting_.front();
    if (state_ == State::pinching && (spread_ == 0 || !touch.is_down)) pinch();
    take(touch);
  }
  if (state_ == State::pinching && caught_up) pinch();
}

}  // namespace phasor::ui
