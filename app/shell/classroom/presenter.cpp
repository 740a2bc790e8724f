#include "app/shell/classroom/presenter.h"

#include "app/shell/window.h"

namespace phasor::ui {
namespace {

constexpr Ink kPenColour{0x5cff6e, 0x00a020};

}  // namespace

bool Presenter::menu(bool& light) {
  std::vector<std::string> names = Window::displays();
  names.insert(names.begin(), "The one that this window is on");
  const std::size_t current = display_ && *display_ + 1 < names.size() ? *display_ + 1 : 0;
  ImGui::Dummy({dialog_width(360), 0});
  if (const auto chosen =
          kInBrowser ? std::nullopt : choice_control("Display", "Where to present", names[current], names))
    display_ = *chosen == 0 ? std::nullopt : std::optional(*chosen - 1);
  if (switch_control("Light theme", light, "For a weak projector or a bright room (L)")) light = !light;
  if (flat_button("Start", "Large type, and only the scene's own sliders (F5). Esc comes back", true)) {
    start();
    ImGui::CloseCurrentPopup();
  }
  ImGui::SameLine();
  if (!flat_button("Only full screen", "With all the controls (F11)")) return false;
  ImGui::CloseCurrentPopup();
  return true;
}

void Presenter::pen_buttons() {
  if (row_button(kPenIcon, "Pen (P)", pen)) pen = !pen;
  if (row_button(kWipeIcon, "Wipe the pen's marks (E)")) wipe();
  if (row_button(kSpotIcon, "Highlight the pointer (H)", highlight)) highlight = !highlight;
}

void Presenter::draw_marks(Box board, bool recording, bool photographed) {
  const ImGuiIO& io = ImGui::GetIO();
  // A recording lacks the system's own pointer.
  if ((on_ ? highlight && !embedded_ : recording) && !photographed && ImGui::IsMousePosValid()) {
    ImGui::GetForegroundDrawList()->AddCircleFilled(io.MousePos, px(20),
                                                    colour(0xffe14d, ImGui::IsAnyMouseDown() ? 130 : 60));
    ImGui::GetForegroundDrawList()->AddCircle(io.MousePos, px(20), kSourceColour, 0, px(2.5F));
  }
  if (!pen && strokes_.empty()) return;
  // Unlike a pane, this stays in front.
  ImGui::SetNextWindowPos(board.low);
  ImGui::SetNextWindowSize(board.size());
  ImGui::Begin("marks", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | (pen ? 0 : ImGuiWindowFlags_NoInputs));
  ImGui::SetCursorPos({});
  ImGui::InvisibleButton("board", board.size());
  if (ImGui::IsItemActivated()) strokes_.emplace_back();
  if (ImGui::IsItemActive() && !strokes_.empty() && (strokes_.back().empty() || io.MouseDelta != ImVec2()))
    strokes_.back().push_back(io.MousePos / io.DisplaySize);
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const auto& [ink, width] : {std::pair(kShadow, 7.0F), {kPenColour, 4.0F}}) {
    for (const std::vector<ImVec2>& stroke : strokes_) {
      for (const ImVec2 point : stroke) list->PathLineTo(point * io.DisplaySize);
      list->PathStroke(ink, 0, px(width));
      for (const ImVec2 end : {stroke.front(), stroke.back()})
        list->AddCircleFilled(end * io.DisplaySize, px(width / 2), ink);
    }
  }
  ImGui::End();
}

}  // namespace phasor::ui
