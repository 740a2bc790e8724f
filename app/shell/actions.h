#pragma once

#include <imgui.h>
#include <array>
#include <functional>
#include <string_view>
#include <vector>

namespace phasor::ui {

// Something that a key does, or that the list of keys tells of.
struct Action {
  enum class When { idle, also_dragging, also_typing };

  const char* name;             // empty if it is listed with the one before
  const char* keys;             // as they are listed
  std::function<void()> run{};  // empty for what the pointer does
  std::array<ImGuiKeyChord, 2> chords{};
  std::string_view letters{};  // where the key that makes a sign differs from one keyboard to another
  bool enabled = true;
  bool in_menu = false;
  bool repeats = false;
  When when = When::idle;
};
using Actions = std::vector<Action>;

constexpr ImGuiKeyChord ctrl(ImGuiKeyChord key) { return ImGuiMod_Ctrl | key; }
constexpr ImGuiKeyChord shift(ImGuiKeyChord key) { return ImGuiMod_Shift | key; }

// Does what the keys of this frame ask. Where two actions have one key, the first takes it.
void read_keys(const Actions& actions);
// True while an arrow key is held, whose repeats should be undone together.
bool is_nudging();
// What `?` shows.
void key_list(Actions actions, bool& open);
// At the pointer, from when it is `asked` for.
void action_menu(const Actions& actions, bool asked);

}  // namespace phasor::ui
