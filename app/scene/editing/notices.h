#pragma once

#include <functional>

#include "app/scene/files/files.h"
#include "sim/core/platform/system.h"
#include "sim/core/stopwatch.h"

namespace phasor::edit {

// The last thing that the user has been told.
struct Notices {
  std::string text{};
  bool is_problem = false;
  Stopwatch age{};

  void say(std::string words, bool problem = false) { *this = {std::move(words), problem}; }
  void saved(const std::filesystem::path& file) { say("Saved " + deliver(file)); }
  // These two return false after a failure, which they tell of.
  bool attempt(const std::function<void()>& work) {
    try {
      work();
      return true;
    } catch (const std::exception& error) {
      say(error.what(), true);
      return false;
    }
  }
  bool write(const std::filesystem::path& file, const std::string& bytes) {
    return attempt([&] {
      io::write_file(file, bytes);
      saved(file);
    });
  }
};

}  // namespace phasor::edit
