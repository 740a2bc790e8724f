#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace phasor::ui {

struct FileQuestion {
  std::string title;
  std::vector<std::string> extensions;  // each with its dot
  bool saving = false;
  std::filesystem::path folder;
  std::string name;
};

// Gives nothing while the dialog is open; then the file, or an empty path if the user has cancelled. It throws if
// the dialog has gone. Destroying it closes the dialog.
using FileAnswer = std::function<std::optional<std::filesystem::path>()>;

// Opens the system's own dialog. The answer is empty if there is none for this question.
FileAnswer ask_system(const FileQuestion& question);

}  // namespace phasor::ui
