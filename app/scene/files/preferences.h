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
  std::string site{};  // where Phasor for the browser is served, for links

  bool operator==(const Preferences&) const = default;
  void remember(const std::filesystem::path& file);
};

// A missing file gives the defaults. A broken one is renamed to end in .broken, and an InputError says so.
Preferences read_preferences(const std::filesystem::path& file);
// Makes in the file the changes from `before` to `after`, and keeps what other windows have changed there. Returns what
// it then holds.
Preferences update_preferences(const std::filesystem::path& file, const Preferences& before, const Preferences& after);

}  // namespace phasor::io
