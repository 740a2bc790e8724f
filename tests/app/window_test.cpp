#include "app/scene/files/files.h"
#include "tests/support/desktop.h"
#include "tests/support/scenes.h"

namespace phasor::ui {
namespace {

using test::kAccent;
using test::kPanel;
using test::Point;
using test::Region;
using test::Screenshot;

constexpr Region kPicture{{84, 50}, {920, 610}};
constexpr std::uint32_t kSourceColour = 0xffe14d;

// The picture is 838 pixels for 12 m. The small range makes crests white and troughs black.
constexpr double kPixelsPerMetre = 838.0 / 12;
constexpr const char* kRipples = R"(
  parameter = [{ name = "wavelength", value = "1 m", min = "1 m", max = "2 m" }]
  domain = { size = [12, 8], cell = 0.05 }
  view = { colormap = "gray", range = 0.01, speed = 8 }
  source = [{ type = "point", center = [-3, 1], wavelength = "wavelength" }])";

// Where the field changes sign, walking from `start` in steps of `way`.
std::vector<int> crossings(const Screenshot& screen, Point start, Point way, int pixels) {
  std::vector<int> found;
  const auto bright = [&](int i) { return (screen.at({start.x + i * way.x, start.y + i * way.y}) & 0xffU) > 127; };
  for (int i = 30; i < pixels; ++i) {
    if (bright(i) != bright(i + 1)) found.push_back(i);
  }
  return found;
}

// True if the picture has rings of this wavelength about the point.
bool rings_about(const Screenshot& screen, Point centre, double metres) {
  const std::vector<int> left = crossings(screen, centre, {-1, 0}, 280);
  const std::vector<int> right = crossings(screen, centre, {1, 0}, 280);
  const std::vector<int> up = crossings(screen, centre, {0, -1}, 150);
  if (left.size() < 3 || right.size() < 3 || up.empty()) return false;
  const double wavelength = 2.0 * (right.back() - right.front()) / static_cast<double>(right.size() - 1);
  return std::abs(left[1] - right[1]) <= 3 && std::abs(up[0] - right[0]) <= 3 &&
         std::abs(wavelength / kPixelsPerMetre / metres - 1) < 0.04;
}

TEST(Window, DraggingASourceAndASliderMovesTheWaves) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "scene.toml", kRipples);
  test::Desktop desktop({folder / "scene.toml"});
  const Point source = test::centre_of(desktop.screenshot().find(kPicture, kSourceColour));
  const Point target{source.x + 210, source.y + 140};
  const Point knob = desktop.screenshot().find(kPanel, kAccent).at(20);
  ASSERT_TRUE(
      desktop.shows([&](const Screenshot& screen) { return crossings(screen, source, {1, 0}, 500).size() > 11; }));
  ASSERT_FALSE(rings_about(desktop.screenshot(), target, 1));

  desktop.drag(source, target);
  EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) { return rings_about(screen, target, 1); }));
  desktop.drag({knob.x, knob.y + 3}, {1275, knob.y});
  EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) { return rings_about(screen, target, 2); }));

  desktop.xdotool({"key", "ctrl+s"});
  ASSERT_TRUE(test::eventually([&] { return test::contents_of(folder / "scene.toml") != kRipples; }));
  const waves::Source saved = test::scene_of(test::contents_of(folder / "scene.toml")).sources.at(0);
  EXPECT_NEAR(length(saved.center - Vec2{0, -1}), 0, 0.03);
  EXPECT_DOUBLE_EQ(saved.signal.frequency, kLightSpeed / 2);
  desktop.xdotool({"key", "ctrl+q"});
  EXPECT_EQ(desktop.program().wait(), 0);
}

TEST(Window, OpensOnASettledCheckWhoseTheoryCanBeHidden) {
  constexpr std::uint32_t kMeasured = 0x8cf5a0;
  constexpr std::uint32_t kTheory = 0xffffff;
  const test::Desktop desktop({});
  ASSERT_TRUE(desktop.shows([&](const Screenshot& screen) { return screen.find(kPanel, kMeasured).size() > 30; }));
  const std::size_t shown = desktop.screenshot().find(kPanel, kTheory).size();
  desktop.xdotool({"mousemove", "640", "4", "key", "t"});
  EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) { return screen.find(kPanel, kTheory).size() < shown / 2; }));
}

TEST(Window, TheWheelZoomsAtThePointerAndDraggingPans) {
  // With c = 0 the set is the unit disc. The picture is 930 × 636, about (465, 360).
  const test::Desktop desktop({"julia-classic", "--set", "c=[0, 0]", "--set", "height=6"});
  const auto disc_is = [&](Point centre, double radius) {
    return desktop.shows([&](const Screenshot& screen) {
      const std::vector<Point> red = screen.find(kPicture, 0xff0000);
      const Point found = test::centre_of(red);
      return std::hypot(found.x - centre.x, found.y - centre.y) < 3 &&
             std::abs(std::sqrt(static_cast<double>(red.size()) / kPi) - radius) < 2;
    });
  };
  ASSERT_TRUE(disc_is({465, 360}, 106));
  desktop.move({565, 360});
  desktop.xdotool({"click", "4"});
  EXPECT_TRUE(disc_is({440, 360}, 132.5));
  desktop.drag({500, 400}, {600, 350});
  EXPECT_TRUE(disc_is({540, 310}, 132.5));
}

}  // namespace
}  // namespace phasor::ui
