#include "app/shell/actions.h"

#include <array>

#include "app/scene/editing/arrange.h"
#include "app/shell/widgets/keyboard.h"
#include "app/waves/clipboard.h"

namespace phasor::ui {
namespace {

using edit::Document;
using edit::Setup;

struct Action {
  enum class Needs { nothing, scene, waves, selection, julia, lesson, presenting };

  const char* name;  // empty if it is listed with the one before
  const char* keys;  // as they are listed
  Needs needs;
  void (*run)(Desk& desk);  // null for what the pointer does
  std::array<ImGuiKeyChord, 2> chords{};
  std::string_view letters{};  // where the key that makes a sign differs from one keyboard to another
  bool in_menu = false;
};
using enum Action::Needs;

constexpr std::array kArrows{ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_DownArrow, ImGuiKey_UpArrow};

void toggle(Desk& desk, const char* path, bool on) { desk.workspace.set(path, on ? "false" : "true"); }

void copy(Desk& desk) {
  ImGui::SetClipboardText(edit::copy_text(desk.workspace.page().document, desk.workspace.selection).c_str());
}

void remove(Desk& desk) {
  desk.workspace.edit(
      [ids = desk.workspace.selection](Document& document, const Setup& /*setup*/) { edit::remove(document, ids); });
}

void cut(Desk& desk) {
  copy(desk);
  remove(desk);
}

void insert(Desk& desk, std::string text) {
  desk.workspace.begin_step();
  desk.workspace.add([text = std::move(text)](Document& document, const Setup& setup) {
    return edit::paste_text(document, setup, text);
  });
}

void paste(Desk& desk) {
  const char* text = ImGui::GetClipboardText();
  insert(desk, text ? text : "");
}

void duplicate(Desk& desk) { insert(desk, edit::copy_text(desk.workspace.page().document, desk.workspace.selection)); }

void select_all(Desk& desk) {
  desk.workspace.selection.clear();
  for (const edit::Entry& entry : edit::entries_of(desk.workspace.page().document))
    desk.workspace.selection.push_back(entry.node->id);
}

template <edit::Stacking kLayer>
void reorder(Desk& desk) {
  desk.workspace.edit([ids = desk.workspace.selection](Document& document, const Setup& /*setup*/) {
    edit::reorder(document, ids, kLayer);
  });
}

void nudge(Desk& desk) {
  const auto pressed = [](std::size_t arrow) { return ImGui::IsKeyPressed(kArrows.at(arrow)) ? 1.0 : 0.0; };
  const Vec2 way{pressed(1) - pressed(0), pressed(3) - pressed(2)};
  if (way == Vec2{} || desk.workspace.selection.empty()) return;
  const double step =
      desk.filing.preferences.snap ? desk.waves.grid_step() : desk.workspace.setup().waves()->scene.domain.cell;
  desk.workspace.edit(
      [ids = desk.workspace.selection, shift = way * step * (ImGui::GetIO().KeyShift ? 10 : 1)](
          Document& document, const Setup& setup) { edit::move(document, setup, ids, {.shift = shift}); });
}

template <int kNotches>
void zoom(Desk& desk) {
  if (desk.workspace.tab == kJuliaTab) return desk.explorer.zoom(3 * kNotches);
  desk.waves.viewpoint.zoom(std::pow(Viewpoint::kNotch, kNotches), desk.waves.viewpoint.centre);
}

void show_everything(Desk& desk) {
  if (desk.workspace.tab == kJuliaTab) return desk.explorer.show_whole_set(false);
  desk.waves.viewpoint = {};
}

constexpr ImGuiKeyChord ctrl(ImGuiKeyChord key) { return ImGuiMod_Ctrl | key; }
constexpr ImGuiKeyChord shift(ImGuiKeyChord key) { return ImGuiMod_Shift | key; }

// clang-format off
constexpr auto kActions = std::to_array<Action>({
    {"New wave scene or kernel", "Ctrl+N", nothing, start_afresh, {ctrl(ImGuiKey_N)}},
    {"Open or import", "Ctrl+O", nothing, [](Desk& d) { d.filing.ask_to_open(); }, {ctrl(ImGuiKey_O)}},
    {"Save", "Ctrl+S", scene, [](Desk& d) { d.filing.save(); }, {ctrl(ImGuiKey_S)}},
    {"Save as", "Ctrl+Shift+S", scene, save_as, {ctrl(shift(ImGuiKey_S))}},
    {"Scenes and lessons", "Ctrl+G", nothing, [](Desk& d) { d.gallery.open(); }, {ctrl(ImGuiKey_G)}},
    {"Next control; next pane", "Tab; F6", nothing, nullptr},
    {"Waves, Julia, kernel lab", "Ctrl+1, 2, 3", nothing, [](Desk& d) { d.workspace.switch_to(kWavesTab); },
     {ctrl(ImGuiKey_1)}},
    {"", "", nothing, [](Desk& d) { d.workspace.switch_to(kJuliaTab); }, {ctrl(ImGuiKey_2)}},
    {"", "", nothing, [](Desk& d) { d.workspace.attempt([&] { d.enter_lab(); }); }, {ctrl(ImGuiKey_3)}},
    {"Record the window, or stop", "F9", nothing,
     [](Desk& d) { d.recorder.is_recording() ? d.recorder.stop() : d.recorder.ask_to_record(); }, {ImGuiKey_F9}},
    {"Screenshot", "F12", nothing, [](Desk& d) { d.wants_screenshot = true; }, {ImGuiKey_F12}},
    {"Full screen", "F11", nothing, [](Desk& d) { d.wants_full_screen = true; }, {ImGuiKey_F11}},
    {"This list", "? or F1", nothing, [](Desk& d) { d.lists_keys = true; }, {ImGuiKey_F1}, "?"},
    {"Quit", "Ctrl+Q", nothing, [](Desk& d) { d.filing.quit(); }, {ctrl(ImGuiKey_Q)}},
    {"Play or pause", "Space", waves, [](Desk& d) { d.workspace.playing = !d.workspace.playing; }, {ImGuiKey_Space}},
    {"One step on", ".", waves, [](Desk& d) { d.workspace.step(1); }, {}, "."},
    {"One step back", ",", waves, [](Desk& d) { d.workspace.step(-1); }, {}, ","},
    {"Back to the start", "R", waves, [](Desk& d) { d.workspace.restart(); }, {ImGuiKey_R}},
    {"Settle", "S", waves, [](Desk& d) { toggle(d, "view.settle", d.workspace.setup().waves()->settle); },
     {ImGuiKey_S}},
    {"Show or hide theory", "T", waves,
     [](Desk& d) { toggle(d, "view.theory", d.workspace.setup().waves()->show_theory); }, {ImGuiKey_T}},
    {"Zoom in", "+ or wheel", scene, zoom<1>, {}, "+="},
    {"Zoom out", "− or wheel", scene, zoom<-1>, {}, "-"},
    {"Pan", "right or middle drag", waves, nullptr},
    {"Show everything", "0", scene, show_everything, {}, "0", true},
    {"Undo", "Ctrl+Z", scene, [](Desk& d) { d.workspace.undo(); }, {ctrl(ImGuiKey_Z)}},
    {"Redo", "Ctrl+Y, Ctrl+Shift+Z", scene, [](Desk& d) { d.workspace.redo(); },
     {ctrl(ImGuiKey_Y), ctrl(shift(ImGuiKey_Z))}},
    {"Cut", "Ctrl+X", selection, cut, {ctrl(ImGuiKey_X)}, "", true},
    {"Copy", "Ctrl+C", selection, copy, {ctrl(ImGuiKey_C)}, "", true},
    {"Paste", "Ctrl+V", waves, paste, {ctrl(ImGuiKey_V)}, "", true},
    {"Duplicate", "Ctrl+D", selection, duplicate, {ctrl(ImGuiKey_D)}, "", true},
    {"Delete", "Delete", selection, remove, {ImGuiKey_Delete, ImGuiKey_Backspace}, "", true},
    {"Bring to the front", "}", selection, reorder<edit::Stacking::front>, {}, "}", true},
    {"Bring forward", "]", selection, reorder<edit::Stacking::forward>, {}, "]", true},
    {"Send backward", "[", selection, reorder<edit::Stacking::backward>, {}, "[", true},
    {"Send to the back", "{", selection, reorder<edit::Stacking::back>, {}, "{", true},
    {"Select all", "Ctrl+A", waves, select_all, {ctrl(ImGuiKey_A)}, "", true},
    {"Select more", "Shift+click", waves, nullptr},
    {"Select a box, even over an object", "Ctrl+drag", waves, nullptr},
    {"Nudge by a cell; with Shift, ten", "arrows", waves, nullptr},
    {"Snap", "G, or hold Shift", waves, [](Desk& d) { d.filing.preferences.snap = !d.filing.preferences.snap; },
     {ImGuiKey_G}},
    {"Leave a drag, a tool or the selection", "Esc", waves, nullptr},
    {"Julia: let c travel, or stop it", "Space", julia, [](Desk& d) { d.explorer.toggle_travel(); }, {ImGuiKey_Space}},
    {"Julia: swap the set and the map", "M", julia, [](Desk& d) { d.explorer.swap_panes(); }, {ImGuiKey_M}},
    {"Julia: back", "←", julia, [](Desk& d) { d.explorer.go(-1); }, {ImGuiKey_LeftArrow}},
    {"Julia: forward", "→", julia, [](Desk& d) { d.explorer.go(1); }, {ImGuiKey_RightArrow}},
    {"Julia: bookmark", "B", julia, [](Desk& d) { d.explorer.add_bookmark(); }, {ImGuiKey_B}},
    {"Lab: run the kernel", "F5 or Ctrl+Enter", nothing, nullptr},
    {"Lesson: add a step", "Ctrl+L", nothing, [](Desk& d) { d.lesson.add_step(); }, {ctrl(ImGuiKey_L)}},
    {"Lesson: save", "Ctrl+Shift+L", lesson, [](Desk& d) { d.lesson.save(false); }, {ctrl(shift(ImGuiKey_L))}},
    {"Lesson: on; back", "Page Down; Page Up", lesson, [](Desk& d) { d.lesson.go(1); }, {ImGuiKey_PageDown}},
    {"", "", lesson, [](Desk& d) { d.lesson.go(-1); }, {ImGuiKey_PageUp}},
    {"Lesson: first; last", "Home; End", lesson, [](Desk& d) { d.lesson.go_to(0); }, {ImGuiKey_Home}},
    {"", "", lesson, [](Desk& d) { d.lesson.go_to(d.lesson.steps() - 1); }, {ImGuiKey_End}},
    {"Present; stop", "F5; Esc", scene, [](Desk& d) { d.presenter.start(); }, {ImGuiKey_F5, shift(ImGuiKey_F5)}},
    {"Light or dark", "L", nothing, [](Desk& d) { d.filing.preferences.light = !d.filing.preferences.light; },
     {ImGuiKey_L}},
    {"Presenting: pen; wipe", "P; E", presenting, [](Desk& d) { d.presenter.pen = !d.presenter.pen; }, {ImGuiKey_P}},
    {"", "", presenting, [](Desk& d) { d.presenter.wipe(); }, {ImGuiKey_E}},
    {"Presenting: pointer", "H", presenting, [](Desk& d) { d.presenter.highlight = !d.presenter.highlight; },
     {ImGuiKey_H}},
});
// clang-format on

bool can_run(const Action& action, const Desk& desk) {
  const edit::Workspace& workspace = desk.workspace;
  if (!action.run || action.needs == nothing) return action.run != nullptr;
  if (action.needs == lesson) return desk.lesson.is_open();
  if (action.needs == presenting) return desk.presenter.is_on();
  if (workspace.in_lab || action.needs == scene) return !workspace.in_lab;
  if (workspace.tab == kJuliaTab) return action.needs == julia;
  return action.needs == waves || (action.needs == selection && !workspace.selection.empty());
}

// A quick hand lets go of Ctrl within the frame in which it pressed the letter.
bool is_pressed(ImGuiKeyChord chord) {
  const auto matches = [&](ImGuiKey modifier) {
    return (ImGui::IsKeyDown(modifier) || ImGui::IsKeyReleased(modifier)) == ((chord & modifier) != 0);
  };
  const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
  if (is_navigating() && (key == ImGuiKey_Space || std::ranges::count(kArrows, key) > 0)) return false;
  return chord != 0 && ImGui::IsKeyPressed(key, key == ImGuiKey_Z || key == ImGuiKey_Y) && matches(ImGuiMod_Ctrl) &&
         matches(ImGuiMod_Shift) && matches(ImGuiMod_Alt);
}

// Some clickers send arrows.
bool turn_page(Desk& desk) {
  if (!desk.presenter.is_on() || !desk.lesson.is_open()) return false;
  const int way = (is_pressed(ImGuiKey_RightArrow) || is_pressed(ImGuiKey_DownArrow) ? 1 : 0) -
                  (is_pressed(ImGuiKey_LeftArrow) || is_pressed(ImGuiKey_UpArrow) ? 1 : 0);
  if (way != 0) desk.lesson.go(way);
  return way != 0 || is_nudging();
}

}  // namespace

void read_keys(Desk& desk) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  const bool on_waves = desk.workspace.shows(edit::kWavesTab);
  if (!is_navigating() && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
    if (on_waves && !desk.presenter.is_on()) desk.waves.escape(desk.workspace);
    if (!std::exchange(desk.presenter.pen, false)) desk.presenter.stop();
  }
  if (ImGui::IsAnyItemActive()) {
    if (on_waves && is_pressed(ImGuiKey_Space)) desk.workspace.playing = !desk.workspace.playing;
    return;
  }
  if (!is_navigating() && turn_page(desk)) return;
  if (on_waves && !is_navigating()) nudge(desk);
  for (const Action& action : kActions) {
    if (!can_run(action, desk)) continue;
    if (std::ranges::any_of(action.chords, is_pressed)) action.run(desk);
    for (const ImWchar letter : io.InputQueueCharacters) {
      if (std::ranges::count(action.letters, letter) > 0) action.run(desk);
    }
  }
}

bool is_nudging() {
  return std::ranges::any_of(kArrows, [](ImGuiKey key) { return ImGui::IsKeyDown(key); });
}

void key_list(Desk& desk) {
  const Dialog dialog("keys", Dialog::unless_displaced("keys", desk.lists_keys), "Keys");
  if (!dialog) return;
  std::vector<Action> listed;
  std::ranges::copy_if(kActions, std::back_inserter(listed), [](const Action& action) { return *action.name != 0; });
  const std::size_t rows = (listed.size() + 1) / 2;
  ImGui::PushFont(nullptr, std::min(kFontSize, std::floor(ImGui::GetIO().DisplaySize.y / px(48))));
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(10), px(2)});
  if (ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingFixedFit)) {
    for (std::size_t cell = 0; cell < listed.size(); ++cell) {
      const Action& action = listed.at(cell / 2 + cell % 2 * rows);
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
  if (flat_button("Close", "Esc", true) || (dismissed && !ImGui::IsWindowAppearing())) desk.lists_keys = false;
}

void edit_menu(Desk& desk, bool asked) {
  if (asked) ImGui::OpenPopup("edits");
  if (!ImGui::BeginPopup("edits")) return;
  for (const Action& action : kActions) {
    if (action.in_menu && ImGui::MenuItem(action.name, action.keys, false, can_run(action, desk))) action.run(desk);
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace phasor::ui
