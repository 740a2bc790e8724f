#include "app/shell/files/file_picker.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "app/shell/widgets/keyboard.h"
#include "app/shell/widgets/widgets.h"
#include "sim/core/platform/system.h"
#include "sim/core/text.h"

namespace phasor::ui {

namespace fs = std::filesystem;

void FilePicker::ask_to_open(const std::string& title, std::vector<std::string> extensions,
                             std::vector<std::string> recent, Then then) {
  title_ = title;
  extensions_ = std::move(extensions);
  recent_ = std::move(recent);
  name_.clear();
  then_ = std::move(then);
  saving_ = false;
  ask({});
}

void FilePicker::ask_to_save(const std::string& title, const fs::path& suggestion, Then then) {
  title_ = title;
  extensions_ = {suggestion.extension().string()};
  recent_.clear();
  name_ = suggestion.filename().string();
  then_ = std::move(then);
  saving_ = true;
  ask(suggestion.parent_path());
}

void FilePicker::ask(const fs::path& folder) {
  open_ = is_new_ = true;
  has_chosen_folder_ = has_chosen_folder_ || !folder.empty();
  enter(folder.empty() || kInBrowser ? folder_ : folder);
}

// A refusal of the system's answer is shown in our own dialog.
void FilePicker::wait_for_system() {
  std::optional<fs::path> file;
  try {
    file = system_();
  } catch (const std::exception& error) {
    message_ = error.what();
    system_ = {};
    return;
  }
  {
    const Dialog dialog("waiting", !file, title_);
    if (dialog) ImGui::TextDisabled("Choose the file in the other window.");
    if (dialog && (flat_button("Cancel", "") || ImGui::IsKeyPressed(ImGuiKey_Escape, false))) file = fs::path();
  }
  if (!file) return;
  system_ = {};
  open_ = !file->empty();
  if (!open_) return;
  if (!kInBrowser) enter(file->parent_path());
  has_chosen_folder_ = true;
  name_ = kInBrowser ? file->string() : file->filename().string();
  replaceable_ = folder_ / name_;  // the system has asked about that
  accept();
}

void FilePicker::enter(const fs::path& folder) {
  std::error_code error;
  if (const fs::path whole = fs::canonical(folder, error); !error) folder_ = whole;
  entries_.clear();
  replaceable_.clear();
  for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    std::error_code unreadable;
    const bool is_file = !entry->is_directory(unreadable);
    if (!name.starts_with('.') &&
        (!is_file || std::ranges::count(extensions_, lowercase(entry->path().extension().string())) > 0))
      entries_.push_back({is_file, name});
  }
  message_ = error ? error.message() : "";
  std::ranges::sort(entries_);
  if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {false, ".."});
}

bool FilePicker::listing() {
  bool chosen = false;
  std::string entered;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kBackdrop);
  ImGui::BeginChild("entries", {px(520), px(250)}, ImGuiChildFlags_AlwaysUseWindowPadding);
  for (const Entry& entry : entries_) {
    const IdScope id(entry.name);
    if (!list_item(entry.is_file ? entry.name : entry.name + "/", entry.is_file && entry.name == name_)) continue;
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    chosen = entry.is_file && twice;
    if (entry.is_file) name_ = entry.name;
    if (!entry.is_file && !twice) entered = entry.name;
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (!entered.empty()) enter(folder_ / entered);
  return chosen;
}

void FilePicker::accept() {
  std::error_code error;
  if (kInBrowser && saving_) std::ranges::replace(name_, '/', '-');
  fs::path file = folder_ / name_;
  if (fs::is_directory(file, error)) {
    name_.clear();
    return enter(kInBrowser ? folder_ : file);
  }
  if (saving_ && !same_word(file.extension().string(), extensions_[0])) file += extensions_[0];
  if (saving_ && is_read_only(file)) {
    message_ = file.filename().string() + " is read-only. Choose another name.";
    return;
  }
  if (saving_ && !kInBrowser && fs::exists(file, error) && file != replaceable_) {
    replaceable_ = file;
    message_ = file.filename().string() + " exists. Save again to replace it.";
    return;
  }
  open_ = false;
  std::exchange(then_, {})(file);
}

std::optional<std::string> file_list(const std::vector<std::string>& files, float width) {
  std::optional<std::string> chosen;
  for (const std::string& file : files) {
    const IdScope id(file);
    if (list_item(fs::path(file).filename().string(), false, width)) chosen = file;
    tooltip(file);
  }
  return chosen;
}

// Returns true if one was chosen.
bool FilePicker::recent_files() {
  if (recent_.empty()) return false;
  ImGui::SameLine();
  ImGui::BeginChild("recent", {px(200), px(250)});
  ImGui::TextDisabled("Recent");
  const std::optional<std::string> chosen = file_list(recent_, 0);
  name_ = chosen.value_or(name_);
  ImGui::EndChild();
  return chosen.has_value();
}

void FilePicker::show() {
  if (std::exchange(is_new_, false))
    system_ = ask_system({title_, extensions_, saving_, has_chosen_folder_ ? folder_ : fs::path(), name_});
  if (system_) return wait_for_system();
  const Dialog dialog("picker", open_, title_);
  if (!dialog) return;
  if (!kInBrowser) paragraph(folder_.string(), kMuted);
  bool accepted = !kInBrowser && listing();
  accepted |= recent_files();
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(dialog_width(kInBrowser ? 360 : 520));
  ImGui::InputTextWithHint("##name", kInBrowser ? "A name" : "A name, or a whole path", &name_,
                           ImGuiInputTextFlags_AutoSelectAll);
  if (!message_.empty()) paragraph(message_, kWarning);
  accepted |= flat_button(saving_ ? "Save" : "Open", "", true) || (is_confirmed() && !ImGui::IsWindowAppearing());
  ImGui::SameLine();
  if (flat_button("Cancel", "") || ImGui::IsKeyPressed(ImGuiKey_Escape)) open_ = false;
  if (accepted) accept();
}

}  // namespace phasor::ui
