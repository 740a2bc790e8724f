#include "app/shell/files/draft.h"

#include <fmt/format.h>

#include "app/scene/files/files.h"

namespace phasor::edit {

namespace fs = std::filesystem;

std::optional<fs::path> Draft::claim(const std::string& kind, const std::string& extension) {
  constexpr int kMostWindows = 16;
  std::error_code ignored;  // with no folder there is no lock, and so no draft
  fs::create_directories(state_folder(), ignored);
  for (int number = 1; number <= kMostWindows && file_.empty(); ++number) {
    const fs::path file = state_folder() / fmt::format("{}-{}{}", kind, number, extension);
    lock_ = std::make_unique<FileLock>(file.string() + ".lock");
    if (lock_->held()) file_ = file;
  }
  return fs::exists(file_, ignored) ? std::optional(file_) : std::nullopt;
}

void Draft::keep(const std::string& text) {
  if (file_.empty() || text == kept_) return;
  kept_ = text;
  if (text.empty()) {
    fs::remove(file_);
  } else {
    io::write_file(file_, text);
  }
}

}  // namespace phasor::edit
