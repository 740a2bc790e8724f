#pragma once

#include <future>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "sim/core/embedded.h"
#include "sim/core/system.h"

namespace phasor {

// Made by the build.
std::span<const EmbeddedFile> font_files();

}  // namespace phasor

namespace phasor::ui {

// The built-in faces, and for any letter that they lack, a font of the system's.
class Fonts {
 public:
  // Between frames. Returns a notice if no installed font has some letter.
  std::string update();
  [[nodiscard]] bool is_searching() const { return search_.valid(); }

 private:
  struct Borrowed {
    SystemFont font;
    std::string bytes;  // none if there is no such font
  };

  void load();

  bool loaded_ = false;
  std::vector<Borrowed> borrowed_;
  std::set<char32_t> sought_;
  std::future<Borrowed> search_;
};

}  // namespace phasor::ui
