#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <vector>

#include "app/scene/editing/workspace.h"
#include "sim/core/platform/system.h"

namespace phasor::edit {

// Keeps a copy of each tab's unsaved work on disk, and finds the copies that a crash has left.
class Autosave {
 public:
  static constexpr double kSeconds = 1;  // the least between two writes

  struct Leftover {
    Document document;
    std::filesystem::path file;  // the scene's own, if it had one
    io::FileVersion version{};   // of that file, which the work began from
  };

  // Each window holds a lock in the folder, so that a second one leaves its copies alone.
  explicit Autosave(const std::filesystem::path& folder);

  // Returns true while there is a change that it has yet to write.
  bool keep(Workspace& workspace);
  // False if the last writing of a copy failed.
  [[nodiscard]] bool is_whole() const { return whole_[kWavesTab] && whole_[kJuliaTab]; }
  // The user has saved the work, or given it up.
  void discard();

  // Those of one crashed window. They stay on disk until drop_leftovers().
  std::vector<Leftover> find_leftovers(Workspace& workspace);
  void drop_leftovers();

 private:
  std::filesystem::path stem_;  // of this window's files
  std::unique_ptr<FileLock> lock_;
  std::filesystem::path crashed_stem_;
  std::unique_ptr<FileLock> crashed_lock_;
  std::array<std::shared_ptr<const Setup>, kTabs.size()> written_;  // null where there is no copy
  std::array<bool, kTabs.size()> whole_{true, true};
  Stopwatch since_writing_;
};

}  // namespace phasor::edit
