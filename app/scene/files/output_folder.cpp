#include "app/scene/files/output_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "app/scene/files/files.h"
#include "app/scene/files/unrecorded_results.h"

namespace phasor::io {
namespace {

namespace fs = std::filesystem;

// A line for each file: its checksum, a space and its name.
constexpr const char* kRecordName = ".phasor-files";

std::string record_line(const fs::path& name, unsigned long checksum) {
  return fmt::format("{:08x} {}\n", checksum, name.generic_string());
}

// Those in the record that are still as they were written.
std::vector<fs::path> recorded_results(const fs::path& folder) {
  std::vector<fs::path> names;
  std::ifstream record(folder / kRecordName);
  for (std::string line; std::getline(record, line);) {
    const fs::path name = line.substr(line.find(' ') + 1);
    const bool inside = name.is_relative() && std::ranges::count(name, fs::path("..")) == 0;
    std::error_code missing;
    if (inside && is_regular_file(symlink_status(folder / name, missing)) &&
        record_line(name, checksum_of_file(folder / name)) == line + '\n')
      names.push_back(name);
  }
  return names;
}

}  // namespace

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
  make_folder(path_);
  io::require_writable(path_ / kRecordName);
  stale_ = exists(path_ / kRecordName) ? recorded_results(path_) : unrecorded_results(path_);
  for (const fs::path& name : stale_) io::require_writable(path_ / name);
}

void OutputFolder::require_writable(const fs::path& stem) const {
  const std::string start = stem.filename().string() + '.';
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator((path_ / stem).parent_path(), missing)) {
    const fs::path type = file.extension();
    if (file.filename().string().starts_with(start) && (type == ".csv" || type == ".npy" || type == ".json"))
      io::require_writable(file);
  }
}

void OutputFolder::keep(const fs::path& input) {
  std::error_code missing;
  const auto found =
      std::ranges::find_if(stale_, [&](const fs::path& name) { return equivalent(path_ / name, input, missing); });
  if (found == stale_.end()) return;
  kept_ += record_line(*found, checksum_of_file(input));
  stale_.erase(found);
}

void OutputFolder::remove_stale() {
  for (const fs::path& name : stale_) {
    fs::remove(path_ / name);
    // Only a folder that is now empty goes.
    for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
      if (!is_symlink(path_ / folder) && fs::is_empty(path_ / folder)) fs::remove(path_ / folder);
    }
  }
  write_file(path_ / kRecordName, kept_);
}

void OutputFolder::write(const fs::path& name, std::string_view bytes) {
  if (!std::exchange(started_, true)) remove_stale();
  // The record comes first, so that Ctrl+C leaves no file that it lacks.
  if (!(std::ofstream(path_ / kRecordName, std::ios::app | std::ios::binary)
        << record_line(name, checksum_of(bytes)) << std::flush))
    throw std::runtime_error(fmt::format("{}: cannot write in it; is the disk full?", path_.string()));
  write_file(path_ / name, bytes);
}

}  // namespace phasor::io
