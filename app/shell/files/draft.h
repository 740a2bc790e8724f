#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "sim/core/platform/system.h"

namespace phasor::edit {

// A copy on disk of some unsaved text. Each window has the first of its kind that no other has locked.
class Draft {
 public:
  // Returns the file, if a window that crashed has left one.
  std::optional<std::filesystem::path> claim(const std::string& kind, const std::string& extension);
  // Empty text removes the copy.
  void keep(const std::string& text);

 private:
  std::unique_ptr<FileLock> lock_;
  std::filesystem::path file_;
  std::string kept_;
};

}  // namespace phasor::edit
