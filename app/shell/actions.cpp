#include "app/shell/actions.h"
#include "app/shell/widgets/keyboard.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

namespace {

constexpr std::array kArrows{ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_DownArrow, ImGuiKey_UpArrow};

// A quick hand lets go of Ctrl within the frame in which it pressed the letter.
bool is_pressed(ImGuiKeyChord chord, bool repeats) {
  const auto matches = [&](ImGuiKey modifier) {
    return (ImGui::IsKeyDown(modifier) || ImGui::IsKeyReleased(modifier)) == ((chord & modifier) != 0);
  };
  const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
  if (is_navigating() && (key == ImGuiKey_Space || std::ranges::count(kArrows, key) > 0)) return false;
  return chord != 0 && ImGui::IsKeyPressed(key, repeats) && matches(ImGuiMod_Ctrl) && matches(ImGuiMod_Shift) &&
         matches(ImGuiMod_Alt);
}

}  // namespace

void read_keys(const Actions& actions) {
  using When = Action::When;
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  const When now = io.WantTextInput ? When::also_typing : (ImGui::IsAnyItemActive() ? When::also_dragging : When::idle);
  std::vector<ImGuiKeyChord> taken;
  for (const Action& action : actions) {
    if (!action.run || !action.enabled || action.when < now) continue;
    for (const ImGuiKeyChord chord : action.chords) {
      if (!is_pressed(chord, action.repeats) || std::ranges::count(taken, chord) > 0) continue;
      taken.push_back(chord);
      action.run();
    }
    for (const ImWchar letter : io.InputQueueCharacters) {
      if (std::ranges::count(action.letters, letter) > 0) action.run();
    }
  }
}

bool is_nudging() {
  return std::ranges::any_of(kArrows, [](ImGuiKey key) { return ImGui::IsKeyDown(key); });
}

void key_list(Actions actions, bool& open) {
  const Dialog dialog("keys", Dialog::unless_displaced("keys", open), "Keys");
  if (!dialog) return;
  std::erase_if(actions, [](const Action& action) { return *action.name == 0; });
  const int columns = is_narrow_screen() ? 1 : 2;
  const std::size_t rows = (actions.size() + 1) / 2;
  ImGui::PushFont(nullptr, std::clamp(std::floor(ImGui::GetIO().DisplaySize.y / px(48)), 10.0F, kFontSize));
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(10), px(2)});
  if (ImGui::BeginTable("keys", 2 * columns, ImGuiTableFlags_SizingFixedFit)) {
    for (std::size_t cell = 0; cell < actions.size(); ++cell) {
      const Action& action = actions.at(cell / columns + cell % columns * rows);
      ImGui::TableNextColumn();
      ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(kAccent), "%s", action.keys);
      ImGui::TableNextColumn();
      ImGui::TextUnformatted(action.name);
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  ImGui::PopFont();
  const bool dismissed = ImGui::IsKeyPressed(ImGuiKey_Escape) || ImGui::GetIO().InputQueueCharacters.contains('?');
  if (flat_button("Close", "Esc", true) || (dismissed && !ImGui::IsWindowAppearing())) open = false;
}

void action_menu(const Actions& actions, bool asked) {
  if (asked) ImGui::OpenPopup("edits");
  if (!ImGui::BeginPopup("edits")) return;
  for (const Action& action : actions) {
    if (action.in_menu && ImGui::MenuItem(action.name, action.keys, false, action.enabled)) action.run();
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace phasor::ui
