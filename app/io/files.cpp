#include "app/io/files.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "sim/core/errors.h"
#include "sim/core/system.h"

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

void make_folder(const fs::path& path) {
  std::error_code error;
  if (!path.empty()) fs::create_directories(path, error);
  if (error) throw std::runtime_error(fmt::format("{}: cannot make the folder: {}", path.string(), error.message()));
}

void write_file(const fs::path& path, std::string_view bytes) {
  make_folder(path.parent_path());
  const fs::path target = fs::weakly_canonical(path);  // through a link, not over it
  const fs::path draft = target.parent_path() / fmt::format(".phasor-{:08x}.part", std::random_device()());
  std::ofstream file(draft, std::ios::binary);
  file << bytes;
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (!error && fs::is_regular_file(target)) fs::permissions(draft, fs::status(target).permissions(), error);
  if (!error) error = flush_to_disk(draft);
  if (!error) fs::rename(draft, target, error);
  if (!error) return;
  const std::string message = fmt::format("{}: cannot write it: {}", path.string(), error.message());
  fs::remove(draft, error);
  throw std::runtime_error(message);
}

}  // namespace phasor::io
