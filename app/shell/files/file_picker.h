#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <optional>
#include "app/platform/system_picker.h"

namespace phasor::ui {

// Their names, one under another. Returns the one that was chosen.
std::optional<std::string> file_list(const std::vector<std::string>& files, float width);

// Asks for a file to open or to write: in the system's own dialog, or where there is none, inside the window.
class FilePicker {
 public:
  using Then = std::function<void(const std::filesystem::path&)>;

  void ask_to_open(const std::string& title, std::vector<std::string> extensions, std::vector<std::string> recent,
                   Then then);
  // The suggestion gives the extension, and the folder if it has one.
  void ask_to_save(const std::string& title, const std::filesystem::path& suggestion, Then then);
  void show();
  [[nodiscard]] bool is_open() const { return open_; }

 private:
  struct Entry {
    bool is_file = false;
    std::string name;

    auto operator<=>(const Entry&) const = default;
  };

  void ask(const std::filesystem::path& folder);
  void wait_for_system();
  void enter(const std::filesystem::path& folder);
  // Returns true if a file was chosen by a double click.
  bool listing();
  bool recent_files();
  void accept();

  std::string title_;
  std::vector<std::string> extensions_;
  bool saving_ = false;
  bool open_ = false;
  std::vector<std::string> recent_;
  Then then_;
  FileAnswer system_;
  bool is_new_ = false;  // the system has yet to be asked
  std::filesystem::path folder_ = ".";
  bool has_chosen_folder_ = false;
  std::vector<Entry> entries_;
  std::string name_;
  std::string message_;
  std::filesystem::path replaceable_;  // the user has been told that this exists
};

}  // namespace phasor::ui
