#include <array>

#include "app/io/scenes.h"
#include "app/ui/actions.h"
#include "app/ui/bars.h"

namespace phasor::ui {
namespace {

struct Button {
  const char* label;
  const char* help;
  void (*run)(Desk& desk);
};

constexpr auto kButtons = std::to_array<Button>({
    {"New", "An empty wave scene, or in the lab a new kernel (Ctrl+N)", start_afresh},
    {"Open", "Open a scene or a kernel, or import a PNG drawing (Ctrl+O). You can also drop one on the window",
     [](Desk& desk) { desk.filing.ask_to_open(); }},
    {"Save", "Save to a file (Ctrl+Shift+S). Ctrl+S saves to the same file again", save_as},
    {"Screenshot", "Save the picture as a PNG (F12)", [](Desk& desk) { desk.wants_screenshot = true; }},
    {"Full screen", "Fill the screen, or come back (F11)", [](Desk& desk) { desk.wants_full_screen = true; }},
    {"?", "List the keys", [](Desk& desk) { desk.lists_keys = true; }},
});

// Parsed once, since the menu is drawn on every frame that it is open.
const std::vector<document::Document>& built_in_documents() {
  static const std::vector<document::Document> documents = [] {
    std::vector<document::Document> all;
    for (const EmbeddedFile& scene : built_in_scenes()) all.push_back(io::load_built_in(scene.name));
    return all;
  }();
  return documents;
}

void scene_menu(Desk& desk) {
  if (!ImGui::BeginPopup("scenes")) return;
  for (const bool fractals : {false, true}) {
    ImGui::BeginGroup();
    ImGui::TextDisabled(fractals ? "Julia sets" : "Waves");
    for (const document::Document& document : built_in_documents()) {
      if (is_fractal(document) != fractals) continue;
      const IdScope id(document.origin);
      if (list_item(document.root.text_of("title"), desk.workspace.page().document.origin == document.origin, px(220)))
        desk.filing.open(document);
      tooltip(document.root.text_of("description"));
    }
    ImGui::EndGroup();
    if (!fractals) ImGui::SameLine(0, px(20));
  }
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
  float width = width_of("Scenes");
  for (const Button& button : kButtons) width += width_of(button.label);
  ImGui::SameLine(0, px(24));
  ImGui::PushClipRect(box.low, {box.high.x - width - px(16), box.high.y}, true);
  ImGui::TextDisabled("%s", readout.c_str());
  ImGui::PopClipRect();
  ImGui::SameLine(box.size().x - width - px(8));
  if (flat_button("Scenes", "The built-in scenes")) ImGui::OpenPopup("scenes");
  ImGui::SetNextWindowPos({box.high.x - px(8), box.high.y}, ImGuiCond_Always, {1, 0});
  scene_menu(desk);
  for (const Button& button : kButtons) {
    ImGui::SameLine(0, px(2));
    if (flat_button(button.label, button.help)) button.run(desk);
  }
}

}  // namespace phasor::ui
