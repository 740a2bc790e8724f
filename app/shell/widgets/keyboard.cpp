#include "app/shell/widgets/keyboard.h"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <vector>

namespace phasor::ui {
namespace {

constexpr std::array kPanes{"panel", "lesson", "presenter", "bottom", "timeline",
                            "plots", "output", "editor",    "tools",  "top"};

void focus_pane(bool next) {
  const ImGuiWindow* now = ImGui::GetCurrentContext()->NavWindow;
  std::size_t first = 0;
  for (std::size_t i = 0; next && now && i < kPanes.size(); ++i) {
    if (ImGui::FindWindowByName(kPanes.at(i)) == now->RootWindow) first = i + 1;
  }
  for (std::size_t i = first; i < first + kPanes.size(); ++i) {
    ImGuiWindow* pane = ImGui::FindWindowByName(kPanes.at(i % kPanes.size()));
    if (!pane || !pane->WasActive) continue;
    ImGui::NavMoveRequestCancel();
    ImGui::ClearActiveID();
    ImGui::FocusWindow(pane);
    return ImGui::NavInitWindow(pane, true);
  }
}

bool is_press(const ImGuiInputEvent& event) {
  if (event.Type == ImGuiInputEventType_MouseButton) return event.MouseButton.Down;
  return event.Type == ImGuiInputEventType_Key && event.Key.Down && ImGui::IsNamedKey(event.Key.Key) &&
         !ImGui::IsLRModKey(event.Key.Key);
}

// A key that only edits text has no later effect.
bool takes_frames(const ImGuiInputEvent& event) {
  if (event.Type != ImGuiInputEventType_Key) return event.Type == ImGuiInputEventType_MouseButton;
  constexpr std::array kLeaving{ImGuiKey_Enter, ImGuiKey_KeypadEnter, ImGuiKey_Tab, ImGuiKey_Escape, ImGuiKey_F6};
  return is_press(event) &&
         (!ImGui::GetIO().WantTextInput || ImGui::GetIO().KeyCtrl || std::ranges::count(kLeaving, event.Key.Key) > 0);
}

}  // namespace

void InputGate::new_frame() {
  constexpr int kFramesToTakeEffect = 3;
  ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  ImGuiInputEvent* held = std::ranges::find_if(queue, is_press);
  if (frames_to_wait_ == 0 && held != queue.end()) held = std::find_if(held + 1, queue.end(), is_press);
  const std::vector<ImGuiInputEvent> later(held, queue.end());
  queue.resize(static_cast<int>(held - queue.begin()));
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : later) queue.push_back(event);
  const bool busy = std::ranges::any_of(ImGui::GetCurrentContext()->InputEventsTrail, takes_frames);
  frames_to_wait_ = busy ? kFramesToTakeEffect : std::max(0, frames_to_wait_ - 1);
}

bool is_navigating() { return (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NavEnableKeyboard) != 0; }

void follow_keyboard() {
  ImGuiIO& io = ImGui::GetIO();
  const bool in_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  const bool starting = !is_navigating() && ImGui::IsKeyPressed(ImGuiKey_Tab, false) && (in_popup || !io.WantTextInput);
  if (starting || ImGui::IsKeyPressed(ImGuiKey_F6, false)) {
    if (!in_popup) focus_pane(is_navigating());
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    ImGui::SetNavCursorVisible(true);
  } else if (ImGui::IsAnyMouseDown() || ImGui::IsKeyReleased(ImGuiKey_Escape)) {
    io.ConfigFlags &= ~ImGuiConfigFlags_NavEnableKeyboard;
  }
}

bool is_confirmed() {
  return ImGui::IsKeyPressed(ImGuiKey_Enter, false) && (!is_navigating() || ImGui::GetIO().WantTextInput);
}

int arrow_steps() {
  if (!is_navigating() || !ImGui::IsItemFocused() || ImGui::IsItemActive()) return 0;
  for (const ImGuiKey key : {ImGuiKey_LeftArrow, ImGuiKey_RightArrow}) ImGui::SetKeyOwner(key, ImGui::GetItemID());
  return (ImGui::IsKeyPressed(ImGuiKey_RightArrow) ? 1 : 0) - (ImGui::IsKeyPressed(ImGuiKey_LeftArrow) ? 1 : 0);
}

void outline_if_focused() {
  ImGui::RenderNavCursor({ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, ImGui::GetItemID());
}

}  // namespace phasor::ui
