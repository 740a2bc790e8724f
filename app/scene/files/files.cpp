#include "app/scene/files/files.h"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "sim/core/errors.h"
#include "sim/core/platform/system.h"

namespace phasor::io {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::array<char, 65536> chunk{}; file && bytes.size() <= most_bytes;
       bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount())))
    file.read(chunk.data(), chunk.size());
  if (!file.is_open() || file.bad()) {
    throw InputError(fmt::format("{}: cannot read it: {}", path.string(), std::generic_category().message(errno)));
  }

  if (bytes.size() > most_bytes)
    throw InputError(fmt::format("{}: the file is larger than the limit of {} MB", path.string(), most_bytes >> 20U));
  return bytes;
}

unsigned long checksum_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

unsigned long checksum_of_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  unsigned long checksum = 0;
  for (std::array<char, 65536> chunk{}; file.read(chunk.data(), chunk.size()).gcount() > 0;)
    checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(chunk.data()), file.gcount());
  return checksum;
}

std::string_view plain_text(std::string_view bytes, const std::string& origin) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  if (bytes.substr(0, 64).find('\0') != std::string_view::npos)
    throw InputError(origin + ": this is UTF-16 or not text at all; save it as UTF-8");
  return bytes.substr(bytes.starts_with(kMark) ? kMark.size() : 0);
}

void make_folder(const fs::path& path) {
  std::error_code error;
  if (!path.empty()) fs::create_directories(path, error);
  if (error) throw std::runtime_error(fmt::format("{}: cannot make the folder: {}", path.string(), error.message()));
}

NewFile::NewFile(fs::path path) : path_(std::move(path)) {
  make_folder(path_.parent_path());
  target_ = fs::weakly_canonical(fs::absolute(path_));  // through a link, not over it
  draft_ = target_.parent_path() / fmt::format(".phasor-{:08x}.part", std::random_device()());
  // Renaming the draft would replace any of these, whatever its permissions.
  if (fs::exists(target_) && !fs::is_regular_file(target_)) fail("it is a folder or a device");
  if (is_read_only(target_)) fail("it is read-only");
  if (!std::ofstream(draft_)) fail(std::generic_category().message(errno));
}

NewFile::~NewFile() {
  std::error_code ignored;
  fs::remove(draft_, ignored);
}

void NewFile::publish() const {
  std::error_code error;
  if (fs::is_regular_file(target_)) fs::permissions(draft_, fs::status(target_).permissions(), error);
  if (!error) error = flush_to_disk(draft_);
  if (!error) fs::rename(draft_, target_, error);
  if (error) fail(error.message());
}

void NewFile::fail(std::string_view reason) const {
  throw std::runtime_error(fmt::format("{}: cannot write it: {}", path_.string(), reason));
}

void require_writable(const fs::path& path) { const NewFile trial(path); }

void write_file(const fs::path& path, std::string_view bytes) {
  const NewFile file(path);
  std::ofstream stream(file.draft(), std::ios::binary);
  stream << bytes;
  stream.close();
  if (!stream) file.fail(std::generic_category().message(errno));
  file.publish();
}

}  // namespace phasor::io
