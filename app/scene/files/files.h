#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/core/non_copyable.h"

namespace phasor::io {

// Throws InputError if the file cannot be read or has more than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

unsigned long checksum_of(std::string_view bytes);
// Of as much as can be read.
unsigned long checksum_of_file(const std::filesystem::path& path);

// Without a byte-order mark. Throws InputError for UTF-16.
std::string_view plain_text(std::string_view bytes, const std::string& origin);

// A file that appears whole or not at all, so that a failure leaves the old one as it was. It makes the folder.
class NewFile : NonCopyable {
 public:
  // Throws if the file or its folder is read-only.
  explicit NewFile(std::filesystem::path path);
  ~NewFile();

  // Where to write. It is an absolute path.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }
  void publish() const;
  [[noreturn]] void fail(std::string_view reason) const;

 private:
  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

// Throws what write_file would, so that long work need not be done in vain. It makes the folder.
void require_writable(const std::filesystem::path& path);

void make_folder(const std::filesystem::path& path);

}  // namespace phasor::io
