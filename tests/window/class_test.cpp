#include <fmt/format.h>

#include "app/scene/files/files.h"
#include "app/scene/files/lessons.h"
#include "app/scene/files/scenes.h"
#include "tests/support/desktop.h"
#include "tests/support/scenes.h"

namespace phasor::ui {
namespace {

using test::Region;
using test::Screenshot;

// With c = 0 the set is the unit disc, which is red.
std::string disc(const std::string& title) {
  return fmt::format(R"(kind = "julia"
    title = "{}"
    palette = "classic"
    height = "h"
    parameter = [{{ name = "h", value = 6, min = 4, max = 44, step = 6 }}])",
                     title);
}

// Types into what the key opens, and confirms it, without waiting for the window in between.
void enter(const test::Desktop& desktop, const std::string& key, const std::string& text) {
  desktop.xdotool({"key", key, "type", "--delay", "60", text + '\r'});
}

TEST(Window, AThreeStepLessonIsRecordedSavedReopenedAndPresented) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "disc.toml", disc("Disc"));
  test::Desktop desktop({"disc.toml"}, folder / "");
  enter(desktop, "ctrl+l", "Large");
  desktop.press({"Tab", "Tab", "Right", "Escape"});
  enter(desktop, "ctrl+l", "Small");
  enter(desktop, "ctrl+g", "periodic");
  enter(desktop, "ctrl+l", "Waves");
  ASSERT_TRUE(desktop.has("3 / 3"));
  ASSERT_TRUE(test::eventually([&] { return desktop.keeps_a_file_ending(".lesson.toml"); }));
  enter(desktop, "ctrl+shift+l", "mine");
  ASSERT_TRUE(test::eventually([&] { return !desktop.keeps_a_file_ending(".lesson.toml"); }));
  const document::Document lesson = io::load_scene(folder / "mine.toml");
  ASSERT_EQ(io::count_steps(lesson), 3U);
  EXPECT_EQ(io::read_step(lesson, 1).caption, "Small");
  desktop.press({"ctrl+q", "d"});
  ASSERT_EQ(desktop.program().wait(), 0);

  desktop.relaunch({"mine.toml"});
  desktop.press({"F5"});
  ASSERT_TRUE(desktop.has("presenter"));
  const Region picture = desktop.box("picture");
  const auto shows_height = [&](double height) {
    return desktop.shows([&](const Screenshot& screen) {
      return std::abs(std::sqrt(static_cast<double>(screen.find(picture, 0xff0000).size()) / kPi) -
                      picture.size().y / height) < 2;
    });
  };
  EXPECT_TRUE(desktop.has("Large") && shows_height(6));
  desktop.press({"Next"});
  EXPECT_TRUE(desktop.has("Small") && shows_height(12));
  desktop.press({"p"});
  desktop.drag(picture.at(0.1, 0.15), picture.at(0.35, 0.2));
  constexpr std::uint32_t kPen = 0x5cff6e;
  EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) { return screen.find(picture, kPen).size() > 400; }));
  desktop.press({"Right"});
  EXPECT_TRUE(desktop.has("3 / 3") && desktop.has("domain"));
  EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) { return screen.find(picture, kPen).empty(); }));
  desktop.press({"Home", "l"});
  EXPECT_TRUE(shows_height(6));
  const test::Point panel = desktop.box("panel").at(0.98, 0.7);
  EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) { return screen.at(panel) == 0xeff1f5; }));
  desktop.press({"Escape", "Escape", "ctrl+q"});
  EXPECT_EQ(desktop.program().wait(), 0);
}

// As when a frame takes a second. Each key here depends on what the one before has opened or closed.
TEST(Window, KeysThatAllComeWithinOneFrameEachTakeEffect) {
  test::Desktop desktop({"julia-classic"});
  desktop.program().suspend(true);
  desktop.send({"key", "--delay", "60",     "ctrl+l", "a",      "Return", "ctrl+g", "l",      "l", "o",      "y",
                "d",   "Return",  "ctrl+l", "b",      "Return", "F1",     "Escape", "ctrl+l", "c", "Return", "Prior"});
  desktop.program().suspend(false);
  EXPECT_TRUE(desktop.has("2 / 3"));
  EXPECT_TRUE(desktop.has("Lloyd"));
  desktop.click("Done");
  EXPECT_TRUE(desktop.has("b"));
}

TEST(Window, ALessonsWavesCarryOnWhereOnlyASliderDiffers) {
  const test::TemporaryFolder folder;
  const auto scene = [](int side) {
    return fmt::format(
        "parameter = [{{ name = 'w', value = 1 }}]\ndomain = {{ size = [{}, 3], cell = 0.1 }}\n"
        "source = [{{ type = 'point', center = [0, 0], wavelength = 'w' }}]",
        side);
  };
  io::write_file(folder / "a.toml", scene(3));
  io::write_file(folder / "b.toml", scene(4));
  io::write_file(folder / "lesson.toml",
                 "kind = 'lesson'\nstep = [{ scene = 'a.toml', set = ['view.speed=300'] }, "
                 "{ scene = 'a.toml', set = ['w=1.2'] }, { scene = 'b.toml' }]");
  const test::Desktop desktop({"lesson.toml"}, folder / "");
  constexpr double kLong = 500 / kLightSpeed;  // the later steps would take minutes to get there
  ASSERT_TRUE(desktop.becomes([](const test::WindowState& now) { return now.time > kLong; }));
  desktop.press({"Next"});
  ASSERT_TRUE(desktop.has("2 / 3"));
  const double then = desktop.state().time;
  EXPECT_TRUE(desktop.becomes([&](const test::WindowState& now) { return now.time != then; }));
  EXPECT_GT(desktop.state().time, kLong);
  desktop.press({"Next"});
  EXPECT_TRUE(desktop.becomes([](const test::WindowState& now) { return now.time < kLong; }));
}

TEST(Window, ARecordingAdvancesByOneFramesWorthEachFrame) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "a.toml", R"(
    domain = { size = [12, 8], cell = 0.05 }
    view = { colormap = "gray", speed = 3, settle = true }
    source = [{ type = "plane", wavelength = 3 }])");
  const test::Desktop desktop({"a.toml"}, folder / "");
  enter(desktop, "F9", "clip");
  ASSERT_TRUE(desktop.has("■ Stop  2 s"));
  desktop.press({"F9"});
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
  io::write_file(folder / "波 é.toml", disc("一一一"));
  test::Desktop desktop({folder / "波 é.toml", "--set", "title=???"});
  const auto ink = [&](const std::string& title) {
    const Region place = desktop.box(title);
    return desktop.screenshot().find(place, [](std::uint32_t pixel) { return (pixel & 0xffU) > 0x70; }).size();
  };
  const std::size_t unknown = ink("???");
  ASSERT_GT(unknown, 50U);
  for (const std::string title : {"ΘΦΞ", "體鬱龘"}) {
    desktop.relaunch({folder / "波 é.toml", "--set", "title=" + title});
    EXPECT_TRUE(test::eventually([&] { return 2 * ink(title) > 3 * unknown; })) << title;
  }
}

TEST(Window, ACancelledQuitKeepsTheLessonOpen) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "disc.toml", disc("Disc"));
  io::write_file(folder / "a.toml", "kind = 'lesson'\nstep = [{ scene = 'disc.toml' }, { kernel = 'race' }]");
  test::Desktop desktop({"a.toml"}, folder / "");
  // A bookmark is work, so quitting asks about it.
  desktop.press({"b", "ctrl+q"});
  desktop.click("Cancel");
  desktop.press({"ctrl+shift+l"});
  EXPECT_TRUE(test::contents_of(folder / "a.toml").starts_with("format = 1"));
  desktop.press({"ctrl+q"});
  desktop.click("Don't save");
  EXPECT_EQ(desktop.program().wait(), 0);
}

}  // namespace
}  // namespace phasor::ui
