#pragma once

#include "app/scene/editing/recovery.h"
#include "app/scene/files/preferences.h"
#include "app/shell/files/file_picker.h"

namespace phasor::ui {

// Asking for files, and saving, with the questions that keep work from being lost.
class FileDialogs {
 public:
  using Then = std::function<void()>;

  FileDialogs(edit::Notices& notices, io::Preferences& preferences) : notices_(notices), preferences_(preferences) {}

  void ask_to_write(const std::string& title, const std::filesystem::path& suggestion, std::string bytes);
  // To its own file, unless it has none or `ask` is set. If another program has changed that, the change is taken in,
  // or the user is asked.
  void save(edit::Work& work, bool ask, const Then& then = [] {});
  // Whether to save its changes first, if it has any. Cancelling does not go on.
  void ask_then(edit::Work& work, const Then& then);
  // Takes in another program's change to its file, if the user has made none. Returns true if it did.
  bool follow(edit::Work& work);

  // Shows any question.
  void show();
  [[nodiscard]] bool is_asking() const { return unsaved_ || conflict_ || picker.is_open(); }

  FilePicker picker;

 private:
  struct Question {
    edit::Work* work;
    Then then;
  };

  void write(edit::Work& work, const std::filesystem::path& file, const Then& then);
  bool take_in(edit::Work& work);
  void ask_about_changes();
  void ask_about_conflict();

  edit::Notices& notices_;
  io::Preferences& preferences_;
  std::optional<Question> unsaved_;
  std::optional<Question> conflict_;
};

// Returns what the user has just chosen to recover.
std::vector<edit::Work*> offer_recovery(edit::Recovery& recovery);

}  // namespace phasor::ui
