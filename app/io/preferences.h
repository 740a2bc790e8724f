#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace phasor::io {

// What the window remembers from one start to the next.
struct Preferences {
  std::vector<std::string> recent;  // scene files, the latest first
  bool snap = false;
  bool light = false;  // the theme

  bool operator==(const Preferences&) const = default;
  void remember(const std::filesystem::path& file);
};

// A missing file gives the defaults. A broken one is renamed to end in .broken, and an InputError says so.
Preferences read_preferences(const std::filesystem::path& file);
void write_preferences(const std::filesystem::path& file, const Preferences& preferences);

}  // namespace phasor::io
