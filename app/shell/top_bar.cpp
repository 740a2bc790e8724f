#include <array>

#include "app/shell/bars.h"
#include "app/shell/desk.h"

namespace phasor::ui {
namespace {

struct Button {
  const char* label;
  const char* help;
  void (*run)(Desk& desk);
  bool is_menu = false;  // then `run` fills it
};

constexpr auto kButtons = std::to_array<Button>({
    {"Scenes", "The gallery of scenes and lessons (Ctrl+G)", [](Desk& desk) { desk.gallery.open(); }},
    {"New", "An empty wave scene, or in the lab a new kernel (Ctrl+N)", start_afresh},
    {"Open",
     "Open a scene, a lesson or a kernel, or import a PNG drawing (Ctrl+O). You can also drop one on the window",
     [](Desk& desk) { desk.filing.ask_to_open(); }},
    {"Save", "Save to a file (Ctrl+Shift+S). Ctrl+S saves to the same file again", save_as},
    {"Lesson", "Make a lesson, step by step, or change the one that is open",
     [](Desk& desk) { desk.lesson.toggle_writing(); }},
    {"Record", "A screenshot, a recording of the window, or a clip", [](Desk& desk) { desk.recorder.menu(); }, true},
    {"Present", "Full screen, for a class", [](Desk& desk) { desk.presenter.menu(desk); }, true},
    {"?", "List the keys", [](Desk& desk) { desk.lists_keys = true; }},
});

void show_button(const Button& button, Box bar, Desk& desk) {
  if (flat_button(button.label, button.help)) button.is_menu ? ImGui::OpenPopup(button.label) : button.run(desk);
  if (!button.is_menu) return;
  ImGui::SetNextWindowPos({bar.high.x - px(8), bar.high.y}, ImGuiCond_Always, {1, 0});
  if (!ImGui::BeginPopup(button.label)) return;
  button.run(desk);
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace

void top_bar(Box box, Desk& desk, const std::string& readout) {
  edit::Workspace& workspace = desk.workspace;
  const auto shows = [&](Tab tab) { return workspace.tab == tab && !workspace.in_lab; };
  const Pane pane("top", box, {14, 8});
  {
    const Heading heading(16);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Phasor");
    ImGui::SameLine(0, px(20));
    if (flat_button("Waves", "Light and radio waves, from Maxwell's equations", shows(kWavesTab)))
      workspace.switch_to(kWavesTab);
    ImGui::SameLine(0, px(2));
    if (flat_button("Julia", "Julia sets of z² + c", shows(kJuliaTab))) workspace.switch_to(kJuliaTab);
    ImGui::SameLine(0, px(2));
    if (flat_button("Kernel lab", "Write CUDA, and see what each thread does", workspace.in_lab))
      workspace.attempt([&] { desk.enter_lab(); });
  }
  const auto history_button = [&](Icon icon, const char* help, bool possible) {
    return !workspace.in_lab &&
           icon_button(icon, help, ImGui::GetFrameHeight(), false, possible ? kText : kControlHovered);
  };
  ImGui::SameLine(0, px(24));
  if (history_button(kUndoIcon, "Undo (Ctrl+Z)", workspace.history().can_undo())) workspace.undo();
  ImGui::SameLine(0, px(2));
  if (history_button(kRedoIcon, "Redo (Ctrl+Y)", workspace.history().can_redo())) workspace.redo();
  const auto width_of = [](const char* label) {
    return ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x + px(2);
  };
  float width = 0;
  for (const Button& button : kButtons) width += width_of(button.label);
  ImGui::SameLine(0, px(24));
  ImGui::PushClipRect(box.low, {box.high.x - width - px(16), box.high.y}, true);
  if (!desk.recorder.status()) ImGui::TextDisabled("%s", readout.c_str());
  ImGui::PopClipRect();
  for (const Button& button : kButtons) {
    &button == kButtons.data() ? ImGui::SameLine(box.size().x - width - px(8)) : ImGui::SameLine(0, px(2));
    show_button(button, box, desk);
  }
}

}  // namespace phasor::ui
