#include <gtest/gtest.h>

#include "app/scene/files/files.h"
#include "tests/support/desktop.h"

namespace phasor::ui {
namespace {

// A file that is open in the window, and in another editor too.
class SharedFile {
 public:
  SharedFile(const std::string& name, const std::string& text)
      : file_(written(folder_ / name, text)), text_(text), desktop_({file_}) {
    desktop_.move({640, 4});
  }

  [[nodiscard]] const test::Desktop& desktop() const { return desktop_; }
  [[nodiscard]] bool has(const std::string& words) const {
    return test::contents_of(file_).find(words) != std::string::npos;
  }

  void add_outside(const std::string& line) { io::write_file(file_, text_ += line + '\n'); }

  // Presses the keys until Phasor has written the file.
  [[nodiscard]] bool saves_at(const std::string& keys) const {
    const auto before = std::filesystem::last_write_time(file_);
    return test::eventually([&] {
      desktop_.xdotool({"key", keys});
      return std::filesystem::last_write_time(file_) != before;
    });
  }

  // Presses the keys, and waits for the question, which dims the window.
  [[nodiscard]] bool asks_at(const std::string& keys) const {
    const std::uint32_t plain = desktop_.screenshot().at({640, 4});
    desktop_.xdotool({"key", keys});
    return desktop_.shows([&](const test::Screenshot& screen) { return screen.at({640, 4}) != plain; });
  }

 private:
  static std::string written(const std::string& file, const std::string& text) {
    io::write_file(file, text);
    return file;
  }

  test::TemporaryFolder folder_;
  std::string file_;
  std::string text_;
  test::Desktop desktop_;
};

// `edit` makes a change in the window.
void expect_no_change_is_lost(SharedFile& file, const std::string& comment, const std::string& save,
                              const std::function<void()>& edit) {
  file.add_outside(comment + " first");
  ASSERT_TRUE(file.saves_at(save));
  EXPECT_TRUE(file.has("first"));

  edit();
  file.add_outside(comment + " second");
  ASSERT_TRUE(file.asks_at(save));
  EXPECT_TRUE(file.has("second"));
  ASSERT_TRUE(file.saves_at("r"));
  EXPECT_FALSE(file.has("second"));
}

TEST(Window, AnotherEditorsChangeToASceneIsTakenInOrAskedAbout) {
  SharedFile file(
      "scene.toml",
      "domain = { size = [2, 2], cell = 0.1 }\nsource = [{ type = 'point', center = [0, 0], wavelength = 1 }]\n");
  expect_no_change_is_lost(file, "#", "ctrl+s", [&] { file.desktop().xdotool({"key", "t"}); });
}

TEST(Window, AnotherEditorsChangeToALessonIsTakenInOrAskedAbout) {
  SharedFile file("lesson.toml", "kind = 'lesson'\ntitle = 'A'\n[[step]]\nscene = 'julia-classic'\ncaption = 'One'\n");
  expect_no_change_is_lost(file, "#", "ctrl+shift+l", [&] {
    file.desktop().xdotool({"key", "ctrl+l"});
    file.desktop().click({640, 4});
  });
}

TEST(Window, AnotherEditorsChangeToAKernelIsTakenInOrAskedAbout) {
  SharedFile file("kernel.cu", "__global__ void k() {}\n");
  expect_no_change_is_lost(file, "//", "ctrl+s", [&] {
    file.desktop().click({300, 300});
    file.desktop().xdotool({"key", "space"});
    file.desktop().move({640, 4});
  });
}

}  // namespace
}  // namespace phasor::ui
