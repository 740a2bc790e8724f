#include <array>

#include "app/io/scenes.h"
#include "app/ui/bars.h"

namespace phasor::ui {
namespace {

struct Action {
  const char* label;
  const char* help;
  Command command;
};

constexpr auto kActions = std::to_array<Action>({
    {"Open", "Open a scene file (Ctrl+O). You can also drop one on the window", Command::open},
    {"Save", "Save the scene to a file (Ctrl+Shift+S). Ctrl+S saves to the same file again", Command::save_as},
    {"Screenshot", "Save the picture as a PNG (F12)", Command::screenshot},
    {"Full screen", "Fill the screen, or come back (F11)", Command::full_screen},
});

// A quick hand lets go of Ctrl within the frame in which it pressed the letter.
bool is_pressed(ImGuiKeyChord chord) {
  const auto matches = [&](ImGuiKey modifier) {
    return (ImGui::IsKeyDown(modifier) || ImGui::IsKeyReleased(modifier)) == ((chord & modifier) != 0);
  };
  return ImGui::IsKeyPressed(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), false) && matches(ImGuiMod_Ctrl) &&
         matches(ImGuiMod_Shift);
}

// Parsed once, since the menu is drawn on every frame that it is open.
const std::vector<document::Document>& built_in_documents() {
  static const std::vector<document::Document> documents = [] {
    std::vector<document::Document> all;
    for (const EmbeddedFile& scene : built_in_scenes()) all.push_back(io::load_built_in(scene.name));
    return all;
  }();
  return documents;
}

void scene_menu(Workspace& workspace) {
  if (!ImGui::BeginPopup("scenes")) return;
  for (const bool fractals : {false, true}) {
    ImGui::BeginGroup();
    ImGui::TextDisabled(fractals ? "Julia sets" : "Waves");
    for (const document::Document& document : built_in_documents()) {
      if (is_fractal(document) != fractals) continue;
      const IdScope id(document.origin);
      if (list_item(document.root.text_of("title"), workspace.page().document.origin == document.origin, px(220))) {
        workspace.open([&document] { return document; });
      }
      tooltip(document.root.text_of("description"));
    }
    ImGui::EndGroup();
    if (!fractals) ImGui::SameLine(0, px(20));
  }
  ImGui::EndPopup();
}

}  // namespace

Command top_bar(Box box, Workspace& workspace) {
  const Pane pane("top", box, {14, 8});
  {
    const Heading heading(16);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Phasor");
    ImGui::SameLine(0, px(20));
    if (flat_button("Waves", "Light and radio waves, from Maxwell's equations", workspace.tab == kWavesTab))
      workspace.switch_to(kWavesTab);
    ImGui::SameLine(0, px(2));
    if (flat_button("Julia", "Julia sets of z² + c", workspace.tab == kJuliaTab)) workspace.switch_to(kJuliaTab);
  }
  const auto width_of = [](const char* label) {
    return ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x + px(2);
  };
  float width = width_of("Scenes");
  for (const Action& action : kActions) width += width_of(action.label);
  ImGui::SameLine(box.size().x - width - px(8));
  if (flat_button("Scenes", "The built-in scenes")) ImGui::OpenPopup("scenes");
  ImGui::SetNextWindowPos({box.high.x - px(8), box.high.y}, ImGuiCond_Always, {1, 0});
  scene_menu(workspace);
  Command command = Command::none;
  for (const Action& action : kActions) {
    ImGui::SameLine(0, px(2));
    if (flat_button(action.label, action.help)) command = action.command;
  }
  return command;
}

Command read_keys(Workspace& workspace) {
  if (ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return Command::none;
  if (workspace.tab == kWavesTab) {
    if (ImGui::IsKeyPressed(ImGuiKey_Space, false)) workspace.playing = !workspace.playing;
    if (ImGui::IsKeyPressed(ImGuiKey_Period)) workspace.step();
    if (is_pressed(ImGuiKey_S)) workspace.set("view.settle", workspace.setup().waves()->settle ? "false" : "true");
    if (is_pressed(ImGuiKey_T)) workspace.set("view.theory", workspace.setup().waves()->show_theory ? "false" : "true");
    if (ImGui::IsKeyPressed(ImGuiKey_R, false)) workspace.restart();
    if (ImGui::IsKeyPressed(ImGuiKey_Delete, false) && workspace.selection && !ImGui::IsAnyItemActive())
      workspace.remove(workspace.selection);
  }
  constexpr auto kChords =
      std::to_array<std::pair<ImGuiKeyChord, Command>>({{ImGuiMod_Ctrl | ImGuiKey_O, Command::open},
                                                        {ImGuiMod_Ctrl | ImGuiKey_S, Command::save},
                                                        {ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_S, Command::save_as},
                                                        {ImGuiKey_F12, Command::screenshot},
                                                        {ImGuiKey_F11, Command::full_screen},
                                                        {ImGuiMod_Ctrl | ImGuiKey_Q, Command::quit}});
  for (const auto& [chord, command] : kChords) {
    if (is_pressed(chord)) return command;
  }
  return Command::none;
}

}  // namespace phasor::ui
