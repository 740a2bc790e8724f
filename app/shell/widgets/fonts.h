#pragma once

#include <future>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "app/scene/files/fonts.h"
#include "sim/core/embedded.h"

struct ImFontLoader;

namespace phasor::ui {

// The built-in faces, and for any letter that they lack, a font of the system's.
class Fonts {
 public:
  // With a loader, the system draws those letters itself.
  explicit Fonts(const ImFontLoader* system_letters) : system_letters_(system_letters) {}

  // Between frames. Returns a notice if no installed font has some letter.
  std::string update();
  [[nodiscard]] bool is_searching() const { return search_.valid(); }

 private:
  void load();

  const ImFontLoader* system_letters_;
  bool loaded_ = false;
  std::vector<io::LoadedFont> borrowed_;
  std::set<char32_t> sought_;
  std::future<std::optional<io::LoadedFont>> search_;
};

}  // namespace phasor::ui
