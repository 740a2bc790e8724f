#include "app/shell/application.h"
#include "app/shell/classroom/sharing.h"

// The window's own keys, buttons and menus.
namespace phasor::ui {

struct BarButton {
  const char* label;
  const char* help;
  std::function<void()> run;
  bool is_menu = false;  // then `run` fills it
};

namespace {

constexpr const char* kAllButtons = "Menu";

float button_width(const char* label) {
  return ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x + px(2);
}

void show_menu(const char* label, Box bar, const std::function<void()>& fill) {
  ImGui::SetNextWindowPos({bar.high.x - px(8), bar.high.y}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSizeConstraints({}, ImGui::GetIO().DisplaySize - ImVec2(px(16), bar.high.y));
  if (!ImGui::BeginPopup(label)) return;
  fill();
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

// At the right of the bar, in a row or else in a menu.
void show_buttons(const std::vector<BarButton>& buttons, Box bar, float width, bool in_menu) {
  const BarButton* pressed = nullptr;
  ImGui::SameLine(bar.size().x - width - px(8));
  if (in_menu && flat_button(kAllButtons, "")) ImGui::OpenPopup(kAllButtons);
  const auto list = [&] {
    for (const BarButton& button : buttons) {
      const IdScope id(button.label);
      if (in_menu ? list_item(button.label, false, px(150)) : flat_button(button.label, button.help)) pressed = &button;
      in_menu ? ImGui::Spacing() : ImGui::SameLine(0, px(2));
    }
  };
  in_menu ? show_menu(kAllButtons, bar, list) : list();
  if (pressed) pressed->is_menu ? ImGui::OpenPopup(pressed->label) : pressed->run();
  for (const BarButton& button : buttons) {
    if (button.is_menu) show_menu(button.label, bar, button.run);
  }
}

}  // namespace

// A lesson's keys come before the mode's, and those before the window's own.
Actions Application::actions(Mode& mode) {
  const auto flip = [](bool& flag) { return [&flag] { flag = !flag; }; };
  const auto save = [&](bool ask) { return [this, &mode, ask] { services_.dialogs.save(mode.work(), ask); }; };
  const auto leave = [this] {
    if (!std::exchange(presenter_.pen, false)) presenter_.stop();
  };
  const bool presenting = presenter_.is_on();
  Actions all = lesson_.actions();
  std::ranges::move(mode.actions(), std::back_inserter(all));
  if (presenter_.is_embedded()) return all;
  all.insert(all.end(), {{"New wave scene or kernel", "Ctrl+N", [this] { start_afresh(); }, {ctrl(ImGuiKey_N)}},
                         {"Open or import", "Ctrl+O", [this] { ask_to_open(); }, {ctrl(ImGuiKey_O)}},
                         {"Save", "Ctrl+S", save(false), {ctrl(ImGuiKey_S)}},
                         {"Save as", "Ctrl+Shift+S", save(true), {ctrl(shift(ImGuiKey_S))}},
                         {"Scenes and lessons", "Ctrl+G", [this] { gallery_.open(); }, {ctrl(ImGuiKey_G)}},
                         {"Next control; next pane", "Tab; F6"},
                         {"Record the window, or stop",
                          "F9",
                          [&] { recorder_.is_recording() ? recorder_.stop() : recorder_.ask_to_record(mode); },
                          {ImGuiKey_F9}},
                         {"Screenshot", "F12", flip(wants_screenshot_), {ImGuiKey_F12}},
                         {"Full screen", "F11", flip(wants_full_screen_), {ImGuiKey_F11}},
                         {"Present; stop", "F5; Esc", [this] { present(); }, {ImGuiKey_F5, shift(ImGuiKey_F5)}},
                         {.name = "",
                          .run = leave,
                          .chords = {ImGuiKey_Escape},
                          .enabled = !is_navigating(),
                          .when = Action::When::also_dragging},
                         {"Presenting: pen; wipe", "P; E", flip(presenter_.pen), {ImGuiKey_P}, "", presenting},
                         {"", "", [this] { presenter_.wipe(); }, {ImGuiKey_E}, "", presenting},
                         {"Presenting: pointer", "H", flip(presenter_.highlight), {ImGuiKey_H}, "", presenting},
                         {"Light or dark", "L", flip(services_.preferences.light), {ImGuiKey_L}},
                         {"This list", "? or F1", flip(lists_keys_), {ImGuiKey_F1}, "?"},
                         {"Go to a tab", "Ctrl+1, 2, 3, 4"}});
  if (!kInBrowser) all.push_back({"Quit", "Ctrl+Q", [this] { quit(); }, {ctrl(ImGuiKey_Q)}});
  for (int key = ImGuiKey_1; const auto& each : modes_.all)
    all.push_back({"", "", [&] { modes_.show(*each); }, {ctrl(key++)}});
  return all;
}

void Application::recent_menu() {
  if (ImGui::IsWindowAppearing()) reread_recent();
  if (const auto file = file_list(services_.preferences.recent, px(260))) open_file(*file);
}

std::vector<BarButton> Application::bar_buttons(Mode& mode) {
  std::vector<BarButton> buttons{
      {"Scenes", "The gallery of scenes and lessons (Ctrl+G)", [&] { gallery_.open(); }},
      {"New", "An empty wave scene, or in the lab a new kernel (Ctrl+N)", [&] { start_afresh(); }},
      {"Open", "Open a scene, a lesson or a kernel, or import a drawing (Ctrl+O). You can also drop one on the window",
       [&] { ask_to_open(); }},
      {"Save", "Save to a file (Ctrl+Shift+S). Ctrl+S saves to the same file again",
       [&] { services_.dialogs.save(mode.work(), true); }},
      {"Lesson", "Make a lesson, step by step, or change the one that is open", [&] { lesson_.toggle_writing(); }},
      {"Record", "A screenshot, a figure for a slide, a recording of the window, or a clip",
       [&] { wants_screenshot_ |= recorder_.menu(mode); }, true},
      {"Share", "A link or a web page, for students to open in a browser",
       [&] {
         edit::Work& work = lesson_.is_open() ? lesson_ : mode.work();
         share_menu(services_, [this] { return link(); }, work.suggested_file(".html"));
       },
       true},
      {"Present", "Full screen, for a class",
       [&] { wants_full_screen_ |= presenter_.menu(services_.preferences.light); }, true},
      {"?", "List the keys", [&] { lists_keys_ = true; }}};
  if (!services_.preferences.recent.empty())
    buttons.insert(buttons.begin() + 3,
                   {"Recent", "The files that you have had open", [this] { recent_menu(); }, true});
  return buttons;
}

void Application::top_bar(Box box, Mode& mode, const std::string& pointed) {
  const bool narrow = is_narrow_screen();
  const Pane pane("top", box, {narrow ? 6.0F : 14.0F, 8});
  // On a phone, a recording's buttons need the tabs' room.
  if (!narrow || !recorder_.status()) {
    const Heading heading(16);
    if (!narrow) {
      readout("Phasor", "");
      ImGui::SameLine(0, px(20));
    }
    for (const auto& each : modes_.all) {
      if (flat_button(each->traits().label, each->traits().help, each.get() == &mode)) modes_.show(*each);
      ImGui::SameLine(0, px(each == modes_.all.back() && !narrow ? 24 : 2));
    }
    mode.top_controls();
  }
  const std::vector<BarButton> buttons = bar_buttons(mode);
  float width = 0;
  for (const BarButton& button : buttons) width += button_width(button.label);
  const bool busy = recorder_.is_recording() || services_.exporter.is_busy();
  const bool in_menu = width + px(busy ? 660 : 420) > box.size().x;
  if (in_menu) width = button_width(kAllButtons);
  ImGui::SameLine(0, px(24));
  ImGui::PushClipRect(box.low, {box.high.x - width - px(16), box.high.y}, true);
  if (!narrow && !recorder_.status()) readout(pointed, "", kMuted);
  ImGui::PopClipRect();
  show_buttons(buttons, box, width, in_menu);
}

void Application::presenter_bar(Box box, Mode& mode) {
  const Pane pane("presenter", box, {12, 8});
  mode.presenter_controls();
  presenter_.pen_buttons();
  if (row_button(kThemeIcon, "Light or dark (L)")) services_.preferences.light = !services_.preferences.light;
  if (row_button(kGalleryIcon, "Scenes and lessons (Ctrl+G)")) gallery_.open();
  if (row_button(kRemoveIcon, "Stop presenting (Esc)")) presenter_.stop();
  if (recorder_.is_recording() && row_button(kStopIcon, "Stop recording (F9)", false, kWarning)) recorder_.stop();
}

void Application::rescue_dialog() {
  const bool on_gpu = services_.engine.processor()->is_cuda();
  std::optional<Rescue>& rescue = services_.rescue;
  const Dialog dialog("rescue", rescue.has_value(),
                      on_gpu ? "The GPU cannot go on with this" : "This needs more memory");
  if (!dialog || !rescue) return;
  ImGui::TextDisabled("%s",
                      wrapped("Your scene is kept. The cause: " + rescue->cause + ".", dialog_width(440)).c_str());
  ImGui::Spacing();
  const bool cured = rescue->cure && (flat_button(rescue->cure->name, rescue->cure->keys, true) || is_confirmed());
  if (cured) rescue->cure->run();
  if (rescue->cure) ImGui::SameLine();
  const bool to_cpu = on_gpu && (flat_button("Use the CPU", "Until Phasor is started again (C)", true) ||
                                 ImGui::IsKeyPressed(ImGuiKey_C, false));
  if (to_cpu) services_.engine.use_cpu("the GPU could not go on");
  if (on_gpu) ImGui::SameLine();
  if (flat_button("Close", "Esc") || ImGui::IsKeyPressed(ImGuiKey_Escape, false) || cured || to_cpu) rescue.reset();
}

}  // namespace phasor::ui
