#include <numbers>

#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "tests/support/desktop.h"
#include "tests/support/scenes.h"

namespace phasor::ui {
namespace {

using test::Desktop;
using test::kPanel;
using test::Point;
using test::Region;
using test::Screenshot;

constexpr Region kPlaneView{{0, 45}, {925, 675}};
constexpr std::uint32_t kRed = 0xff0000;
constexpr std::uint32_t kWarning = 0xffc261;

// With c = 0 the set is the unit disc, 212 pixels in radius about (465, 360). The map is 184 pixels for a height of
// 2.5, with −0.6 at (1105, 182).
constexpr const char* kJuliaScene = "kind = 'julia'\npalette = 'classic'\nantialias = false\niterations = 100\n";
constexpr double kDisc = std::numbers::pi * 212 * 212;
constexpr int kSectionRow = 328;

class ExplorerWindow : public ::testing::Test {
 protected:
  static std::string written(const std::string& file) {
    io::write_file(file, kJuliaScene);
    return file;
  }

  bool red_area_is(double pixels) {
    return desktop.shows([&](const Screenshot& screen) {
      return std::abs(static_cast<double>(screen.find(kPlaneView, kRed).size()) - pixels) < 0.02 * kDisc;
    });
  }

  // Saves it until the file meets the condition.
  bool saves(const std::function<bool(const document::FractalSetup&)>& condition) {
    return test::eventually([&] {
      desktop.xdotool({"key", "ctrl+s"});
      return condition(*resolve(io::load_scene(folder / "disc.toml")).fractal());
    });
  }

  test::TemporaryFolder folder;
  Desktop desktop{{written(folder / "disc.toml")}, folder / ""};
};

TEST_F(ExplorerWindow, DraggingOnTheMapMovesCAndBackReturns) {
  ASSERT_TRUE(red_area_is(kDisc));
  desktop.drag({1149, 182}, {1076, 182});
  EXPECT_TRUE(saves([](const auto& setup) { return length(setup.scene.c.rounded() - Vec2{-1, 0}) < 0.03; }));
  EXPECT_TRUE(red_area_is(1.41 * 212 * 212));  // the basilica's area
  desktop.click({24, 699});
  EXPECT_TRUE(red_area_is(kDisc));
  desktop.xdotool({"key", "m"});
  EXPECT_TRUE(red_area_is(1.545 * 254.4 * 254.4));  // the Mandelbrot set's, at 100 iterations
}

TEST_F(ExplorerWindow, AMistakeIsMarkedAndThePictureStays) {
  desktop.click({1112, kSectionRow});
  desktop.click({1150, kSectionRow + 37});
  desktop.xdotool({"type", "--delay", "80", "4*z^3"});
  ASSERT_TRUE(red_area_is(kDisc / 4));
  desktop.xdotool({"type", "--delay", "80", "=c"});
  // Letters are 8 pixels wide from x = 957, so this is under the sixth.
  EXPECT_TRUE(desktop.shows([](const Screenshot& screen) {
    const std::vector<Point> mark = screen.find({{940, kSectionRow + 43}, {1270, kSectionRow + 52}}, kWarning);
    return !mark.empty() && std::abs(test::centre_of(mark).x - 1001) < 4;
  }));
  EXPECT_TRUE(red_area_is(kDisc / 4));
}

TEST_F(ExplorerWindow, APinnedOrbitIsDrawnWhereItGoes) {
  desktop.click({998, kSectionRow});
  desktop.click({465, 360 - 159});  // 0.75i, which goes to −0.5625
  EXPECT_TRUE(saves([](const auto& setup) { return setup.pin.has_value(); }));
  desktop.move({800, 600});
  EXPECT_TRUE(desktop.shows([](const Screenshot& screen) { return screen.at({465 - 119, 360}) == 0xffe14d; }));
  EXPECT_TRUE(desktop.screenshot().find(kPanel, kWarning).empty());
}

TEST_F(ExplorerWindow, ATypedRayIsDrawn) {
  desktop.click({1218, kSectionRow});
  desktop.click({1150, kSectionRow + 69});
  desktop.xdotool({"type", "--delay", "80", "1/8"});
  desktop.xdotool({"key", "Return"});
  EXPECT_TRUE(saves([](const auto& setup) { return setup.marks.rays == std::vector{fractal::Angle{1, 8}}; }));
  EXPECT_TRUE(desktop.shows([](const Screenshot& screen) {
    return screen.find({{465 + 190, 360 - 210}, {465 + 210, 360 - 190}}, 0xffffff).size() >= 10;
  }));
}

TEST_F(ExplorerWindow, AClickFindsAMinibrotAndFliesThere) {
  desktop.click({1218, kSectionRow});
  desktop.click({1083, kSectionRow + 37});
  desktop.click({1019, 183});
  ASSERT_TRUE(saves([](const auto& setup) { return std::abs(setup.scene.c.x.rounded() + 1.754877666246693) < 1e-14; }));
  desktop.click({985, kSectionRow + 89});
  EXPECT_TRUE(saves([](const auto& setup) {
    return setup.scene.mandelbrot && setup.scene.height < 0.08 &&
           std::abs(setup.scene.center.x.rounded() + 1.7548777) < 1e-6;
  }));
}

TEST_F(ExplorerWindow, TypedRootsAreDraggedAndTheSphereIsTurned) {
  desktop.click({1112, kSectionRow});
  desktop.click({1150, kSectionRow + 133});
  desktop.xdotool({"type", "--delay", "80", "1, -1"});
  desktop.xdotool({"key", "Return"});
  ASSERT_TRUE(saves([](const auto& setup) { return setup.scene.roots.size() == 2; }));
  // The view is now 6 high, at 106 pixels to 1.
  desktop.drag({465 + 106, 360}, {465, 360 - 212});
  EXPECT_TRUE(saves([](const auto& setup) { return length(setup.scene.roots.at(0) - Vec2{0, 2}) < 0.02; }));
  desktop.xdotool({"key", "m"});
  ASSERT_TRUE(saves([](const auto& setup) { return setup.scene.sphere.has_value(); }));
  desktop.drag({465, 400}, {465, 500});
  EXPECT_TRUE(saves([](const auto& setup) {
    return std::abs(setup.scene.sphere.value_or(fractal::Sphere()).latitude - (0.349 + 100 / (0.45 * 636))) < 0.02;
  }));
}

TEST_F(ExplorerWindow, AScreenshotOpensAtItsView) {
  desktop.move({465, 360});
  desktop.xdotool({"click", "5"});
  ASSERT_TRUE(red_area_is(kDisc / 1.25 / 1.25));
  ASSERT_TRUE(saves([](const auto& setup) { return std::abs(setup.scene.height.rounded() - 3.75) < 1e-4; }));
  desktop.xdotool({"key", "F12"});
  ASSERT_TRUE(test::eventually([&] {
    desktop.xdotool({"key", "Return"});
    return std::filesystem::exists(folder / "disc.png");
  }));
  desktop.relaunch({folder / "disc.png"});
  EXPECT_TRUE(red_area_is(kDisc / 1.25 / 1.25));
}

}  // namespace
}  // namespace phasor::ui
