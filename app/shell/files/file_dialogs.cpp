#include "app/shell/files/file_dialogs.h"

#include <fmt/format.h>

#include "app/lab/examples.h"
#include "app/scene/editing/lesson.h"
#include "app/scene/files/drawings.h"
#include "app/scene/files/files.h"
#include "app/scene/files/palettes.h"
#include "app/scene/files/png_scene.h"
#include "app/scene/files/scenes.h"
#include "app/shell/widgets/keyboard.h"
#include "app/shell/widgets/widgets.h"
#include "app/waves/tools.h"
#include "sim/core/text.h"

namespace phasor::ui {
namespace {

namespace fs = std::filesystem;

fs::path preferences_file() { return settings_folder() / "settings.toml"; }

std::string name_of(const edit::Document& document, const fs::path& file) {
  const std::string title = document.root.text_of("title");
  return fmt::format("“{:.50}”", !file.empty() ? file.filename().string() : (title.empty() ? "Untitled" : title));
}

}  // namespace

Filing::Filing(edit::Workspace& workspace) : workspace_(workspace), autosave_(state_folder() / "autosave") {
  workspace.attempt([&] { stored_ = preferences = io::read_preferences(preferences_file()); });
  if (!workspace.page().origin->file.empty()) preferences.remember(workspace.page().origin->file);
  leftovers_ = autosave_.find_leftovers(workspace);
}

void Filing::open(const edit::Document& document) {
  if (io::is_lesson(document)) return open_lesson(edit::checked_lesson(document));
  resolve(document);
  before_replacing(edit::tab_of(document), [this, document] { workspace_.open(document); });
}

void Filing::before_replacing(edit::Tab tab, const std::function<void()>& then) {
  workspace_.holds_work(tab) ? ask_about(tab, then) : then();
}

void Filing::open_file(const fs::path& file) {
  workspace_.attempt([&] {
    if (lab::is_source_file(file)) {
      open_kernel(file);
      return preferences.remember(file);
    }
    if (io::is_palette_file(file)) return workspace_.set_palette(io::read_palette(file));
    if (same_word(file.extension().string(), ".png") &&
        !io::scene_in_png(io::read_file(file, io::kLargestPng), file.string())) {
      return workspace_.add([drawing = io::read_drawing(file), name = file.stem().string()](edit::Document& document,
                                                                                            const edit::Setup& setup) {
        return edit::Ids{edit::add_drawing(document, setup, drawing, name)};
      });
    }
    open(io::load_scene(fs::absolute(file).string()));
    preferences.remember(file);
  });
}

void Filing::ask_to_open() {
  // Another window may have opened some.
  if (preferences == stored_ && fs::exists(preferences_file()))
    workspace_.attempt([&] { stored_.recent = preferences.recent = io::read_preferences(preferences_file()).recent; });
  picker_.ask_to_open("Open a scene, a lesson or a kernel, or import a drawing",
                      {".toml", ".png", ".cu", ".kfr", ".xpf", ".par"}, preferences.recent,
                      [this](const fs::path& file) { open_file(file); });
}

void Filing::ask_to_read(const std::string& title, const std::string& extension, FilePicker::Then then) {
  picker_.ask_to_open(title, {extension}, {}, std::move(then));
}

void Filing::ask_for_palette() {
  picker_.ask_to_open("Import a palette", {".map", ".gpl"}, {}, [this](const fs::path& file) { open_file(file); });
}

// The scene's own file, or else its name, with this extension.
fs::path Filing::suggested_file(edit::Tab tab, const std::string& extension) const {
  const edit::Snapshot& page = workspace_.page(tab);
  fs::path file(page.origin->file.empty() ? page.document.origin : page.origin->file.string());
  // Another program's TOML must not be offered for replacing.
  const bool is_foreign = page.origin->file.empty() && file.extension() == extension;
  return file.replace_extension(is_foreign ? ".phasor" + extension : extension);
}

void Filing::save(edit::Tab tab, bool ask, const std::function<void()>& then) {
  const auto write = [this, tab, then](const fs::path& file) {
    if (!workspace_.save(tab, file)) return;
    preferences.remember(file);
    then();
  };
  const edit::Snapshot& page = workspace_.page(tab);
  const fs::path own = page.origin->file;
  if (ask || own.empty()) return picker_.ask_to_save("Save the scene", suggested_file(tab, ".toml"), write);
  save_in_place({own, page.origin->version, page.edited(), [this, tab] { workspace_.reload(tab); },
                 [write, own] { write(own); }, [this, tab, then] { save(tab, true, then); }});
}

void Filing::save_in_place(const OpenFile& file) {
  if (!file.version.is_outdated()) return file.write();
  if (file.edited || !take_in(file.path, file.load)) conflict_ = file;
}

bool Filing::take_in(const fs::path& file, const std::function<void()>& load) {
  return workspace_.attempt([&] {
    load();
    workspace_.say(fmt::format("Took in another program's changes to {}", file.filename().string()));
  });
}

// Returns true if a scene has changed.
bool Filing::follow_files() {
  if (is_asking() || ImGui::IsAnyMouseDown() || ImGui::IsAnyItemActive()) return false;
  for (const edit::Tab tab : edit::kTabs) {
    const std::shared_ptr<edit::OpenedScene> origin = workspace_.page(tab).origin;
    if (origin->version.has_just_changed() && !workspace_.page(tab).edited())
      return take_in(origin->file, [&] { workspace_.reload(tab); });
  }
  return false;
}

void Filing::ask_for_file(const std::string& title, const std::string& suggestion, FilePicker::Then then) {
  picker_.ask_to_save(title,
                      suggestion.starts_with('.') ? suggested_file(workspace_.tab, suggestion) : fs::path(suggestion),
                      std::move(then));
}

void Filing::ask_to_write(const std::string& title, const std::string& suggestion, std::string bytes) {
  ask_for_file(title, suggestion,
               [this, bytes = std::move(bytes)](const fs::path& file) { workspace_.write(file, bytes); });
}

void Filing::ask_about(std::string name, std::function<void()> save, std::function<void()> discard) {
  question_ = {std::move(name), std::move(save), std::move(discard)};
}

void Filing::ask_about(edit::Tab tab, const std::function<void()>& then) {
  const edit::Snapshot& page = workspace_.page(tab);
  ask_about(name_of(page.document, page.origin->file), [this, tab, then] { save(tab, false, then); }, then);
}

void Filing::quit_from(std::size_t tab) {
  if (tab == edit::kTabs.size()) {
    autosave_.discard();
    if (recovered_) autosave_.drop_leftovers();
    may_close_ = true;
  } else if (workspace_.page(edit::kTabs.at(tab)).edited()) {
    ask_about(edit::kTabs.at(tab), [this, tab] { quit_from(tab + 1); });
  } else {
    quit_from(tab + 1);
  }
}

void Filing::ask_about_changes() {
  const Dialog dialog("changes", question_ && leftovers_.empty() && !picker_.is_open(),
                      fmt::format("Save the changes to {}?", question_ ? question_->name : ""));
  if (!dialog || !question_) return;
  const Question question = *question_;
  ImGui::Spacing();
  const bool saving = flat_button("Save", "Enter", true) || is_confirmed();
  ImGui::SameLine();
  const bool discarding = flat_button("Don't save", "D") || ImGui::IsKeyPressed(ImGuiKey_D, false);
  ImGui::SameLine();
  const bool cancelling = flat_button("Cancel", "Esc") || ImGui::IsKeyPressed(ImGuiKey_Escape, false);
  if (ImGui::IsWindowAppearing() || !(saving || discarding || cancelling)) return;
  question_.reset();
  if (saving) question.save();
  if (discarding) question.discard();
}

void Filing::ask_about_conflict() {
  const Dialog dialog(
      "conflict", conflict_.has_value(),
      fmt::format("Another program has changed “{:.50}”", conflict_ ? conflict_->path.filename().string() : ""));
  if (!dialog || !conflict_) return;
  const OpenFile file = *conflict_;
  ImGui::TextDisabled(file.edited ? "So have you, and saving would lose its changes."
                                  : "It cannot be read as it is now.");
  ImGui::Spacing();
  const auto chosen = [&](const char* label, const char* help, bool key, bool usual = false) {
    const bool pressed = (flat_button(label, help, usual) || key) && !ImGui::IsWindowAppearing();
    ImGui::SameLine();
    if (pressed) conflict_.reset();
    return pressed;
  };
  if (chosen("Save as", "Keeps both (Enter)", is_confirmed(), true)) return file.save_as();
  if (chosen("Load the file", "Drops your changes here (O)", ImGui::IsKeyPressed(ImGuiKey_O, false)))
    take_in(file.path, file.load);
  if (chosen("Replace it", "Drops the other program's changes (R)", ImGui::IsKeyPressed(ImGuiKey_R, false)))
    file.write();
  chosen("Cancel", "Esc", ImGui::IsKeyPressed(ImGuiKey_Escape, false));
}

void Filing::offer_recovery() {
  const Dialog dialog("recovery", !leftovers_.empty(), "Recover unsaved work?");
  if (!dialog) return;
  ImGui::TextDisabled("Phasor did not close properly. It kept the changes to");
  for (const auto& [document, file, version] : leftovers_) ImGui::TextUnformatted(name_of(document, file).c_str());
  ImGui::Spacing();
  if (flat_button("Recover", "Enter", true) || is_confirmed()) {
    for (const auto& [document, file, version] : std::exchange(leftovers_, {}))
      workspace_.recover(document, file, version);
    recovered_ = true;
  }
  ImGui::SameLine();
  if (flat_button("Later", "Asks again at the next start") || ImGui::IsKeyPressed(ImGuiKey_Escape, false))
    leftovers_.clear();
  ImGui::SameLine();
  if (!flat_button("Discard", "Deletes them")) return;
  leftovers_.clear();
  autosave_.drop_leftovers();
}

void Filing::show() {
  offer_recovery();
  ask_about_changes();
  ask_about_conflict();
  picker_.show();
}

// This window's theme and snapping stay as they are, whatever another has chosen.
void Filing::store_preferences() {
  const io::Preferences before = std::exchange(stored_, preferences);
  stored_.recent = preferences.recent = io::update_preferences(preferences_file(), before, preferences).recent;
}

bool Filing::keep() {
  if (preferences != stored_) workspace_.attempt([&] { store_preferences(); });
  if (may_close_) return false;
  if (follow_files()) return true;
  const bool waiting = autosave_.keep(workspace_);
  if (!waiting && autosave_.is_whole() && std::exchange(recovered_, false)) autosave_.drop_leftovers();
  return waiting;
}

}  // namespace phasor::ui
