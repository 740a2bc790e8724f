#include "app/scene/files/fonts.h"

#include <gtest/gtest.h>

#include "app/scene/files/files.h"
#include "tests/support/process.h"

namespace phasor::io {
namespace {

TEST(Fonts, OneThatCannotBeDrawnIsPassedOver) {
  if (!test::kOnLinux) GTEST_SKIP() << "needs the fonts of Linux's test tools";
  const test::TemporaryFolder folder;
  const std::string fonts = PHASOR_TEST_TOOLS "/fonts/";
  // Its table of contents now says that its outlines are CFF2.
  std::string cff2 = test::contents_of(fonts + "NotoSansCJKsc-VF.ttf");
  cff2.replace(0, 4, "OTTO").replace(cff2.find("glyf"), 4, "CFF2");
  write_file(folder / "cff2.otf", cff2);
  write_file(folder / "empty.ttf", "");
  std::vector<SystemFont> listed{
      {folder / "cff2.otf"}, {folder / "empty.ttf"}, {folder / "gone.ttf"}, {fonts + "Ubuntu-R.ttf"}};
  EXPECT_FALSE(load_first_font(listed, U'波'));
  listed.push_back({fonts + "NotoSansCJKsc-VF.ttf"});
  EXPECT_EQ(load_first_font(listed, U'波').value_or(LoadedFont{}).font.file, listed.back().file);
}

}  // namespace
}  // namespace phasor::io
