#include "app/scene/files/files.h"
#include "tests/support/desktop.h"
#include "tests/support/scenes.h"

namespace phasor::ui {
namespace {

using test::Point;
using test::Region;
using test::Screenshot;

// The small range makes crests white and troughs black.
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

// True if the picture has rings about the point, so many pixels apart.
bool rings_about(const Screenshot& screen, Point centre, double pixels) {
  const std::vector<int> left = crossings(screen, centre, {-1, 0}, 280);
  const std::vector<int> right = crossings(screen, centre, {1, 0}, 280);
  const std::vector<int> up = crossings(screen, centre, {0, -1}, 150);
  if (left.size() < 3 || right.size() < 3 || up.empty()) return false;
  const double wavelength = 2.0 * (right.back() - right.front()) / static_cast<double>(right.size() - 1);
  return std::abs(left[1] - right[1]) <= 3 && std::abs(up[0] - right[0]) <= 3 &&
         std::abs(wavelength / pixels - 1) < 0.04;
}

void drag_a_source_and_a_slider(const std::vector<std::string>& variables) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "scene.toml", kRipples);
  test::Desktop desktop({folder / "scene.toml"}, ".", variables);
  const Region domain = desktop.box("domain");
  const Region slider = desktop.box("slider", "Untitled");
  const double metre = domain.size().x / 12.0;
  const Point source = domain.at(3.0 / 12, 3.0 / 8);
  const Point target = domain.at(6.0 / 12, 5.0 / 8);
  ASSERT_TRUE(
      desktop.shows([&](const Screenshot& screen) { return crossings(screen, source, {1, 0}, 500).size() > 11; }));
  ASSERT_FALSE(rings_about(desktop.screenshot(), target, metre));

  desktop.drag(source, target);
  EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) { return rings_about(screen, target, metre); }));
  desktop.drag(slider.at(0.02, 0.5), slider.at(1.02, 0.5));
  EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) { return rings_about(screen, target, 2 * metre); }));

  desktop.press({"ctrl+s"});
  const waves::Source saved = test::scene_of(test::contents_of(folder / "scene.toml")).sources.at(0);
  EXPECT_NEAR(length(saved.path().at(0) - Vec2{0, -1}), 0, 0.03);
  EXPECT_DOUBLE_EQ(saved.signal.frequency, kLightSpeed / 2);
  desktop.press({"ctrl+q"});
  EXPECT_EQ(desktop.program().wait(), 0);
}

TEST(Window, DraggingASourceAndASliderMovesTheWaves) { drag_a_source_and_a_slider({}); }
TEST(Window, WorksAsWellWithNoThreadForItsEngine) { drag_a_source_and_a_slider({"PHASOR_NO_THREAD=1"}); }

TEST(Window, OpensOnASettledCheckWhoseTheoryCanBeHidden) {
  const test::Desktop desktop({});
  ASSERT_TRUE(desktop.lacks("measured: settling"));
  EXPECT_FALSE(desktop.state().find("theory: ?"));
  desktop.press({"t"});
  EXPECT_TRUE(desktop.has("theory: ?") && desktop.has("measured: "));
}

TEST(Window, TheWheelZoomsAtThePointerAndDraggingPans) {
  // With c = 0 the set is the unit disc.
  const test::Desktop desktop({"julia-classic", "--set", "c=[0, 0]", "--set", "height=6"});
  const Region picture = desktop.box("picture");
  const Point middle = picture.centre();
  const auto disc_is = [&](Point centre, double zoom) {
    return desktop.shows([&](const Screenshot& screen) {
      const std::vector<Point> red = screen.find(picture, 0xff0000);
      const Point found = test::centre_of(red);
      return std::hypot(found.x - centre.x, found.y - centre.y) < 3 &&
             std::abs(std::sqrt(static_cast<double>(red.size()) / kPi) - zoom * picture.size().y / 6) < 2;
    });
  };
  ASSERT_TRUE(disc_is(middle, 1));
  desktop.move(middle + Point{100, 0});
  desktop.xdotool({"click", "4"});
  EXPECT_TRUE(disc_is(middle + Point{-25, 0}, 1.25));
  desktop.drag(middle, middle + Point{100, -50});
  EXPECT_TRUE(disc_is(middle + Point{75, -50}, 1.25));
}

TEST(Window, AGridTooLargeForMemoryKeepsItsSceneAndOffersLargerCells) {
  const test::TemporaryFolder folder;
  // These would take terabytes.
  std::string monitors;
  for (int i = 0; i < 40; ++i) {
    monitors += fmt::format(R"({{ type = "flux", name = "m{}", from = [-29000, 0], to = [29000, 0], )"
                            R"(frequencies = {{ from = 1e6, to = 2e6, count = 10000 }} }},)",
                            i);
  }
  io::write_file(folder / "a.toml", R"(
    domain = { size = [60000, 2], cell = 1 }
    source = [{ type = "point", center = [0, 0], wavelength = 100, waveform = "pulse" }]
    monitor = [)" + monitors + "]");
  const test::Desktop desktop({folder / "a.toml"});
  desktop.click("Use cells twice as large");
  const waves::Scene scene = test::scene_of(desktop.state().work);
  EXPECT_EQ(scene.domain.cell, 2);
  EXPECT_EQ(scene.monitors.size(), 40U);
}

}  // namespace
}  // namespace phasor::ui
