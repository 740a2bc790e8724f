#include <fmt/format.h>

#include <set>
#include <utility>

#include "app/scene/files/files.h"
#include "app/scene/files/lessons.h"
#include "app/scene/files/scenes.h"
#include "tests/support/desktop.h"
#include "tests/support/scenes.h"

namespace phasor::ui {
namespace {

using test::kAccent;
using test::Region;
using test::Screenshot;

constexpr Region kStage{{0, 50}, {900, 560}};

// With c = 0 the set is the unit disc, which is red.
std::string disc(const std::string& title) {
  return fmt::format(R"(kind = "julia"
    title = "{}"
    palette = "classic"
    height = "h"
    parameter = [{{ name = "h", value = 6, min = 4, max = 44, step = 6 }}])",
                     title);
}

double disc_radius(const Screenshot& screen) {
  return std::sqrt(static_cast<double>(screen.find(kStage, 0xff0000).size()) / kPi);
}

void type(const test::Desktop& desktop, const std::string& text) {
  // A dialog takes a few frames to open and to close.
  desktop.xdotool({"sleep", "0.5", "type", "--delay", "60", text});
  desktop.xdotool({"key", "Return", "sleep", "1"});
}

TEST(Window, AThreeStepLessonIsRecordedSavedReopenedAndPresented) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "disc.toml", disc("Disc"));
  test::Desktop desktop({"disc.toml"}, folder / "");
  desktop.xdotool({"key", "ctrl+l"});
  type(desktop, "Large");
  desktop.xdotool({"key", "--delay", "150", "Tab", "Tab", "Right", "Escape"});
  desktop.xdotool({"key", "ctrl+l"});
  type(desktop, "Small");
  desktop.xdotool({"key", "ctrl+g"});
  type(desktop, "periodic");
  desktop.xdotool({"key", "ctrl+l"});
  type(desktop, "Waves");
  ASSERT_TRUE(test::eventually([&] { return desktop.keeps_a_file_ending("lesson-1.toml"); }));
  desktop.xdotool({"key", "ctrl+shift+l"});
  type(desktop, "mine");
  ASSERT_TRUE(test::eventually([&] { return !desktop.keeps_a_file_ending("lesson-1.toml"); }));
  const document::Document lesson = io::load_scene(folder / "mine.toml");
  ASSERT_EQ(io::count_steps(lesson), 3U);
  EXPECT_EQ(io::read_step(lesson, 1).caption, "Small");

  desktop.xdotool({"key", "--delay", "300", "ctrl+q", "d"});
  ASSERT_EQ(desktop.program().wait(), 0);

  // Presented, the picture is 620 pixels high.
  desktop.relaunch({"mine.toml"});
  desktop.xdotool({"key", "F5"});
  const auto shows_height = [&](double height) {
    return desktop.shows([&](const Screenshot& screen) { return std::abs(disc_radius(screen) - 620 / height) < 2; });
  };
  EXPECT_TRUE(shows_height(6));
  desktop.xdotool({"key", "Next"});
  EXPECT_TRUE(shows_height(12));
  desktop.xdotool({"key", "p"});
  desktop.drag({100, 100}, {300, 120});
  EXPECT_TRUE(desktop.shows([](const Screenshot& screen) { return screen.find(kStage, 0x5cff6e).size() > 400; }));
  desktop.xdotool({"key", "Right"});
  EXPECT_TRUE(desktop.shows([](const Screenshot& screen) {
    return screen.find(kStage, 0xffe14d).size() > 50 && disc_radius(screen) == 0 &&
           screen.find(kStage, 0x5cff6e).empty();
  }));
  desktop.xdotool({"key", "--delay", "150", "Home", "l"});
  EXPECT_TRUE(shows_height(6));
  EXPECT_TRUE(desktop.shows([](const Screenshot& screen) { return screen.at({1270, 400}) == 0xeff1f5; }));
  desktop.xdotool({"key", "--delay", "150", "Escape", "Escape", "ctrl+q"});
  EXPECT_EQ(desktop.program().wait(), 0);
}

TEST(Window, ARecordingAdvancesByOneFramesWorthEachFrame) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "a.toml", R"(
    domain = { size = [12, 8], cell = 0.05 }
    view = { colormap = "gray", speed = 3, settle = true }
    source = [{ type = "plane", wavelength = 3 }])");
  const test::Desktop desktop({"a.toml"}, folder / "");
  desktop.xdotool({"key", "F9"});
  type(desktop, "clip");
  // The seconds that have been recorded.
  const Region clock{{385, 8}, {470, 34}};
  // It has shown 2 s once it has had three looks, each on two screenshots running, since one may be half drawn.
  std::set<std::size_t> looks;
  std::size_t last = 0;
  ASSERT_TRUE(desktop.shows([&](const Screenshot& screen) {
    const std::size_t ink = screen.find(clock, kAccent).size();
    if (ink == std::exchange(last, ink) && ink > 0) looks.insert(ink);
    return looks.size() == 3;
  }));
  desktop.xdotool({"key", "F9"});
  ASSERT_TRUE(test::eventually([&] { return std::filesystem::exists(folder / "clip.mp4"); }));
  EXPECT_TRUE(test::probe_video(folder / "clip.mp4").starts_with("h264,1280,720,30/1,"));

  // One pixel's grey, frame by frame: ten frames are a period.
  test::Process pixel(
      {test::tool("ffmpeg"), "-i", folder / "clip.mp4", "-vf", "format=gray,crop=1:1:500:200", "-f", "rawvideo", "-"});
  pixel.wait();
  const std::string greys = pixel.out();
  ASSERT_GT(greys.size(), 30U);
  const auto grey = [&](std::size_t frame) { return static_cast<unsigned char>(greys[frame]); };
  for (std::size_t frame = 12; frame + 10 < greys.size(); ++frame) {
    EXPECT_NEAR(grey(frame), grey(frame + 10), 20) << frame;
    EXPECT_NEAR(grey(frame) + grey(frame + 5), 255, 24) << frame;
  }
  EXPECT_GT(std::abs(grey(12) - 128) + std::abs(grey(14) - 128), 80);
}

// Letters that have no glyph would all be drawn alike.
TEST(Window, ChineseAndGreekTitlesHaveTheirOwnGlyphs) {
  const test::TemporaryFolder folder;
  const auto ink = [](const Screenshot& screen) {
    return screen.find({{940, 50}, {1270, 84}}, [](std::uint32_t pixel) { return (pixel & 0xffU) > 0x70; }).size();
  };
  io::write_file(folder / "波 é.toml", disc("一一一"));
  test::Desktop desktop({folder / "波 é.toml", "--set", "title=???"});
  const std::size_t unknown = ink(desktop.screenshot());
  for (const std::string title : {"ΘΦΞ", "體鬱龘"}) {
    desktop.relaunch({folder / "波 é.toml", "--set", "title=" + title});
    EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) { return 2 * ink(screen) > 3 * unknown; })) << title;
  }
}

TEST(Window, ACancelledQuitKeepsTheLessonOpen) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "disc.toml", disc("Disc"));
  io::write_file(folder / "a.toml", "kind = 'lesson'\nstep = [{ scene = 'disc.toml' }, { kernel = 'race' }]");
  test::Desktop desktop({"a.toml"}, folder / "");
  const auto press = [&](const std::string& key) { desktop.xdotool({"sleep", "0.3", "key", key}); };
  // A bookmark is work, so quitting asks about it.
  for (const char* key : {"b", "ctrl+q", "Escape", "ctrl+shift+l"}) press(key);
  EXPECT_TRUE(test::eventually([&] { return test::contents_of(folder / "a.toml").starts_with("format = 1"); }));
  for (const char* key : {"ctrl+q", "d"}) press(key);
  EXPECT_EQ(desktop.program().wait(), 0);
}

}  // namespace
}  // namespace phasor::ui
