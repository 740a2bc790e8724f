#include "app/scene/files/file_version.h"

#include <utility>

#include "app/scene/files/files.h"

namespace phasor::io {

FileVersion::FileVersion(const std::filesystem::path& file) : FileVersion(file, checksum_of_file(file)) {}

bool FileVersion::is_outdated() const {
  std::error_code missing;
  return is_regular_file(file_, missing) && checksum_of_file(file_) != checksum_;
}

bool FileVersion::has_just_changed() {
  std::error_code missing;  // some editors remove the file, or empty it, for a moment while they save
  if (file_.empty() || file_size(file_, missing) == 0 || missing) return false;
  const auto time = last_write_time(file_, missing);
  return std::exchange(seen_, time) != time && is_outdated();
}

}  // namespace phasor::io
