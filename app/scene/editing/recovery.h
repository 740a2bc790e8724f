#pragma once

#include "app/scene/editing/notices.h"
#include "app/scene/editing/work.h"
#include "sim/core/platform/system.h"

namespace phasor::edit {

// Keeps a copy of all unsaved work on disk, and finds the copies that a crash has left.
class Recovery {
 public:
  static constexpr double kSeconds = 1;  // the least between two writes

  struct Leftover {
    Work* work;
    std::filesystem::path copy;
    std::string name{};
    std::string text{};
    io::FileVersion file{};  // the work's own, as it was when the work began
  };

  // Each window holds a lock in the folder, so that a second one leaves its copies alone.
  Recovery(const std::filesystem::path& folder, const std::vector<Work*>& works, Notices& notices);

  // Returns true while there is a change that it has yet to write.
  bool keep(bool at_once = false);
  // The user has saved the work, or given it up.
  void discard();

  // Those of one crashed window, until one of the next three is called.
  [[nodiscard]] const std::vector<Leftover>& leftovers() const { return leftovers_; }
  // They stay on disk until this window has copies of its own.
  void recover();
  void postpone() { leftovers_.clear(); }
  void drop_leftovers();

 private:
  struct Copy {
    Work* work;
    bool exists = false;
    bool is_stale = false;
    bool failed = false;
  };

  void find_leftovers();
  void remove_files(const std::filesystem::path& stem) const;

  Notices& notices_;
  std::vector<Copy> copies_;
  std::filesystem::path stem_;  // of this window's files
  std::unique_ptr<FileLock> lock_;
  std::filesystem::path crashed_stem_;
  std::unique_ptr<FileLock> crashed_lock_;
  std::vector<Leftover> leftovers_;
  bool recovered_ = false;
  Stopwatch since_writing_;
};

}  // namespace phasor::edit
