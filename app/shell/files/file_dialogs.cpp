#include "app/shell/files/file_dialogs.h"
#include "app/shell/widgets/keyboard.h"
#include "app/shell/widgets/widgets.h"

namespace phasor::ui {

void FileDialogs::ask_to_write(const std::string& title, const std::filesystem::path& suggestion, std::string bytes) {
  picker.ask_to_save(title, suggestion,
                     [this, bytes = std::move(bytes)](const auto& file) { notices_.write(file, bytes); });
}

void FileDialogs::write(edit::Work& work, const std::filesystem::path& file, const Then& then) {
  if (!notices_.write(file, work.text())) return;
  preferences_.remember(file);
  work.file() = io::FileVersion(file);
  work.mark_saved();
  then();
}

void FileDialogs::save(edit::Work& work, bool ask, const Then& then) {
  if (ask || work.file().path().empty()) {
    return picker.ask_to_save(fmt::format("Save the {}", work.kind().noun), work.suggested_file(work.kind().extension),
                              [this, &work, then](const auto& file) { write(work, file, then); });
  }
  if (!work.file().is_outdated()) return write(work, work.file().path(), then);
  if (work.edited() || !take_in(work)) conflict_ = {&work, then};
}

void FileDialogs::ask_then(edit::Work& work, const Then& then) {
  if (!work.edited()) return then();
  unsaved_ = {&work, then};
}

bool FileDialogs::take_in(edit::Work& work) {
  return notices_.attempt([&] {
    work.reload();
    notices_.say("Took in another program's changes to " + work.name());
  });
}

bool FileDialogs::follow(edit::Work& work) {
  return !is_asking() && work.file().has_just_changed() && !work.edited() && take_in(work);
}

void FileDialogs::ask_about_changes() {
  const Dialog dialog("changes", unsaved_ && !picker.is_open(),
                      fmt::format("Save the changes to “{:.50}”?", unsaved_ ? unsaved_->work->name() : ""));
  if (!dialog || !unsaved_) return;
  const Question question = *unsaved_;
  ImGui::Spacing();
  const bool saving = flat_button("Save", "Enter", true) || is_confirmed();
  ImGui::SameLine();
  const bool discarding = flat_button("Don't save", "D") || ImGui::IsKeyPressed(ImGuiKey_D, false);
  ImGui::SameLine();
  const bool cancelling = flat_button("Cancel", "Esc") || ImGui::IsKeyPressed(ImGuiKey_Escape, false);
  if (ImGui::IsWindowAppearing() || !(saving || discarding || cancelling)) return;
  unsaved_.reset();
  if (saving) save(*question.work, false, question.then);
  if (discarding) question.then();
}

void FileDialogs::ask_about_conflict() {
  const Dialog dialog("conflict", conflict_.has_value(),
                      fmt::format("Another program has changed “{:.50}”", conflict_ ? conflict_->work->name() : ""));
  if (!dialog || !conflict_) return;
  const Question question = *conflict_;
  edit::Work& work = *question.work;
  ImGui::TextDisabled(work.edited() ? "So have you, and saving would lose its changes."
                                    : "It cannot be read as it is now.");
  ImGui::Spacing();
  const auto chosen = [&](const char* label, const char* help, bool key, bool usual = false) {
    const bool pressed = (flat_button(label, help, usual) || key) && !ImGui::IsWindowAppearing();
    ImGui::SameLine();
    if (pressed) conflict_.reset();
    return pressed;
  };
  if (chosen("Save as", "Keeps both (Enter)", is_confirmed(), true)) return save(work, true, question.then);
  if (chosen("Load the file", "Drops your changes here (O)", ImGui::IsKeyPressed(ImGuiKey_O, false))) take_in(work);
  if (chosen("Replace it", "Drops the other program's changes (R)", ImGui::IsKeyPressed(ImGuiKey_R, false)))
    write(work, work.file().path(), question.then);
  chosen("Cancel", "Esc", ImGui::IsKeyPressed(ImGuiKey_Escape, false));
}

void FileDialogs::show() {
  ask_about_changes();
  ask_about_conflict();
  picker.show();
}

std::vector<edit::Work*> offer_recovery(edit::Recovery& recovery) {
  const Dialog dialog("recovery", !recovery.leftovers().empty(), "Recover unsaved work?");
  if (!dialog) return {};
  ImGui::TextDisabled(kInBrowser ? "This browser has kept your changes to"
                                 : "Phasor did not close properly. It kept the changes to");
  std::vector<edit::Work*> works;
  for (const edit::Recovery::Leftover& left : recovery.leftovers()) {
    readout(fmt::format("“{:.50}”", left.name), "");
    works.push_back(left.work);
  }
  ImGui::Spacing();
  if (flat_button("Recover", "Enter", true) || is_confirmed()) {
    recovery.recover();
    return works;
  }
  ImGui::SameLine();
  if (flat_button("Later", "Asks again at the next start") || ImGui::IsKeyPressed(ImGuiKey_Escape, false))
    recovery.postpone();
  ImGui::SameLine();
  if (flat_button("Discard", "Deletes them")) recovery.drop_leftovers();
  return {};
}

}  // namespace phasor::ui
