#include <gtest/gtest.h>

#include "app/scene/files/files.h"
#include "tests/support/desktop.h"

namespace phasor::ui {
namespace {

// A file that is open in the window, and in another editor too.
class SharedFile {
 public:
  SharedFile(const std::string& name, const std::string& text)
      : file_(written(folder_ / name, text)), text_(text), desktop_({file_}) {}

  [[nodiscard]] const test::Desktop& desktop() const { return desktop_; }
  [[nodiscard]] bool has(const std::string& words) const {
    return test::contents_of(file_).find(words) != std::string::npos;
  }

  void add_outside(const std::string& line) { io::write_file(file_, text_ += line + '\n'); }

  // Presses the keys until Phasor has written the file.
  [[nodiscard]] bool saves_at(const std::string& keys) const {
    const auto before = std::filesystem::last_write_time(file_);
    return test::eventually([&] {
      desktop_.press({keys});
      return std::filesystem::last_write_time(file_) != before;
    });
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
  file.desktop().press({save});
  ASSERT_TRUE(file.desktop().has("dialog: Another program has changed"));
  EXPECT_TRUE(file.has("second"));
  file.desktop().click("Replace it");
  EXPECT_FALSE(file.has("second"));
}

TEST(Window, AnotherEditorsChangeToASceneIsTakenInOrAskedAbout) {
  SharedFile file(
      "scene.toml",
      "domain = { size = [2, 2], cell = 0.1 }\nsource = [{ type = 'point', center = [0, 0], wavelength = 1 }]\n");
  expect_no_change_is_lost(file, "#", "ctrl+s", [&] { file.desktop().press({"t"}); });
}

TEST(Window, AnotherEditorsChangeToALessonIsTakenInOrAskedAbout) {
  SharedFile file("lesson.toml", "kind = 'lesson'\ntitle = 'A'\n[[step]]\nscene = 'julia-classic'\ncaption = 'One'\n");
  expect_no_change_is_lost(file, "#", "ctrl+shift+l", [&] { file.desktop().press({"ctrl+l", "Return"}); });
}

TEST(Window, AnotherEditorsChangeToAKernelIsTakenInOrAskedAbout) {
  SharedFile file("kernel.cu", "__global__ void k() {}\n");
  expect_no_change_is_lost(file, "//", "ctrl+s", [&] {
    file.desktop().click("editor");
    file.desktop().press({"space"});
  });
}

TEST(Window, TheLabMarksAnErrorFollowsAFileAndSavesWhatIsTyped) {
  if (!PHASOR_WITH_CUDA) GTEST_SKIP() << "needs NVRTC";
  const test::TemporaryFolder folder;
  io::write_file(folder / "k.cu", "__global__ void k(int* a) {\n  oops;\n}\n");
  const test::Desktop desktop({folder / "k.cu"});
  EXPECT_TRUE(desktop.has("marked line 2"));
  io::write_file(folder / "k.cu", "__global__ void k(int* a) {\n  *a = 1;\n}\n");
  EXPECT_TRUE(desktop.lacks("marked line"));
  desktop.click("line 2");
  desktop.press({"Return", "b", "semicolon", "Escape"});
  EXPECT_TRUE(desktop.has("marked line 3"));
  desktop.press({"ctrl+s"});
  EXPECT_EQ(test::contents_of(folder / "k.cu"), "__global__ void k(int* a) {\n  *a = 1;\n  b;\n}\n");
}

}  // namespace
}  // namespace phasor::ui
