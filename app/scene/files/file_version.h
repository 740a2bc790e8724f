#pragma once

#include <filesystem>

namespace phasor::io {

// What a file held when Phasor last read or wrote it, so that another program's change to it is noticed.
class FileVersion {
 public:
  // Of no file.
  FileVersion() = default;
  // As the file is now.
  explicit FileVersion(const std::filesystem::path& file);
  // As it was when it had this checksum.
  FileVersion(std::filesystem::path file, unsigned long checksum) : file_(std::move(file)), checksum_(checksum) {}

  [[nodiscard]] const std::filesystem::path& path() const { return file_; }
  [[nodiscard]] unsigned long checksum() const { return checksum_; }
  // The file now holds something else. This reads it. One that has gone has nothing to lose, and is not outdated.
  [[nodiscard]] bool is_outdated() const;
  // The same, but true only once for each change, and cheap enough for every frame.
  bool has_just_changed();

 private:
  std::filesystem::path file_;
  unsigned long checksum_ = 0;
  std::filesystem::file_time_type seen_;
};

}  // namespace phasor::io
