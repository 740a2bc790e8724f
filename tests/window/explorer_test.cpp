#include <numbers>

#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "tests/support/desktop.h"
#include "tests/support/scenes.h"

namespace phasor::ui {
namespace {

using test::Desktop;
using test::Point;
using test::Region;
using test::Screenshot;

// With c = 0 the set is the unit disc. The view is 3 high.
constexpr const char* kJuliaScene = "kind = 'julia'\npalette = 'classic'\nantialias = false\niterations = 100\n";
constexpr double kDisc = std::numbers::pi;

Point point_of(Vec2 z, Region box, double height, Vec2 centre = {}) {
  const Vec2 offset = (z - centre) * (box.size().y / height);
  return box.centre() + Point{static_cast<int>(std::lround(offset.x)), static_cast<int>(std::lround(-offset.y))};
}

class ExplorerWindow : public ::testing::Test {
 protected:
  static std::string written(const std::string& file) {
    io::write_file(file, kJuliaScene);
    return file;
  }

  [[nodiscard]] Point in_picture(Vec2 z, double height = 3) const { return point_of(z, picture, height); }
  [[nodiscard]] Point on_map(Vec2 c) const { return point_of(c, desktop.box("inset"), 2.5, {-0.6, 0}); }

  bool red_area_is(double area, double height = 3) {
    const double pixel = std::pow(height / picture.size().y, 2);
    return desktop.shows([&](const Screenshot& screen) {
      return std::abs(static_cast<double>(screen.find(picture, 0xff0000).size()) * pixel - area) <
             0.02 * kDisc * std::pow(height / 3, 2);
    });
  }

  bool scene_becomes(const std::function<bool(const document::FractalSetup&)>& condition) {
    return desktop.becomes([&](const test::WindowState& now) {
      return condition(*resolve(io::parse_scene(now.work, "shown")).fractal());
    });
  }

  test::TemporaryFolder folder;
  Desktop desktop{{written(folder / "disc.toml")}, folder / ""};
  Region picture = desktop.box("picture");
};

TEST_F(ExplorerWindow, DraggingOnTheMapMovesCAndBackReturns) {
  ASSERT_TRUE(red_area_is(kDisc));
  desktop.drag(on_map({0, 0}), on_map({-1, 0}));
  EXPECT_TRUE(scene_becomes([](const auto& setup) { return length(setup.scene.c.rounded() - Vec2{-1, 0}) < 0.03; }));
  EXPECT_TRUE(red_area_is(1.41));  // the basilica's area
  desktop.click("Back (←)");
  EXPECT_TRUE(red_area_is(kDisc));
  desktop.press({"m"});
  EXPECT_TRUE(red_area_is(1.545, 2.5));  // the Mandelbrot set's, at 100 iterations
}

TEST_F(ExplorerWindow, AMistakeIsMarkedAndThePictureStays) {
  desktop.click("Formula");
  desktop.click("text: z^2 + c");
  desktop.type("4*z^3");
  ASSERT_TRUE(red_area_is(kDisc / 4));
  desktop.type("=c");
  EXPECT_TRUE(desktop.has("mistake at 5"));
  EXPECT_TRUE(red_area_is(kDisc / 4));
}

TEST_F(ExplorerWindow, APinnedOrbitIsDrawnWhereItGoes) {
  desktop.click("Orbit");
  desktop.click(in_picture({0, 0.75}));
  EXPECT_TRUE(scene_becomes([](const auto& setup) { return setup.pin.has_value(); }));
  desktop.move(picture.at(0.9, 0.9));
  EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) { return screen.at(in_picture({-0.5625, 0})) == 0xffe14d; }));
}

TEST_F(ExplorerWindow, ATypedRayIsDrawn) {
  desktop.click("Study");
  desktop.click("text: ", "Rays");
  desktop.type("1/8\r");
  EXPECT_TRUE(scene_becomes([](const auto& setup) { return setup.marks.rays == std::vector{fractal::Angle{1, 8}}; }));
  EXPECT_TRUE(desktop.shows([&](const Screenshot& screen) {
    return screen.find({in_picture({0.9, 1}), in_picture({1, 0.9})}, 0xffffff).size() >= 10;
  }));
}

TEST_F(ExplorerWindow, AClickFindsAMinibrotAndFliesThere) {
  desktop.click("Study");
  desktop.click("Centre");
  desktop.click(on_map({-1.76, 0}));
  ASSERT_TRUE(
      scene_becomes([](const auto& setup) { return std::abs(setup.scene.c.x.rounded() + 1.754877666246693) < 1e-14; }));
  desktop.click("Fly there");
  EXPECT_TRUE(scene_becomes([](const auto& setup) {
    return setup.scene.mandelbrot && setup.scene.height < 0.08 &&
           std::abs(setup.scene.center.x.rounded() + 1.7548777) < 1e-6;
  }));
}

TEST_F(ExplorerWindow, TypedRootsAreDraggedAndTheSphereIsTurned) {
  desktop.click("Formula");
  desktop.click("text: ", "Or roots");
  desktop.type("1, -1\r");
  ASSERT_TRUE(
      scene_becomes([](const auto& setup) { return setup.scene.roots.size() == 2 && setup.scene.height == 6; }));
  desktop.drag(in_picture({1, 0}, 6), in_picture({0, 2}, 6));
  EXPECT_TRUE(scene_becomes([](const auto& setup) { return length(setup.scene.roots.at(0) - Vec2{0, 2}) < 0.02; }));
  desktop.press({"m"});
  ASSERT_TRUE(scene_becomes([](const auto& setup) { return setup.scene.sphere.has_value(); }));
  desktop.drag(picture.centre() + Point{0, 40}, picture.centre() + Point{0, 140});
  EXPECT_TRUE(scene_becomes([&](const auto& setup) {
    return std::abs(setup.scene.sphere.value_or(fractal::Sphere()).latitude -
                    (0.349 + 100 / (0.45 * picture.size().y))) < 0.02;
  }));
}

TEST_F(ExplorerWindow, AScreenshotOpensAtItsView) {
  desktop.move(picture.centre());
  desktop.xdotool({"click", "5"});
  ASSERT_TRUE(scene_becomes([](const auto& setup) { return std::abs(setup.scene.height.rounded() - 3.75) < 1e-4; }));
  ASSERT_TRUE(red_area_is(kDisc, 3.75));
  desktop.press({"F12"});
  desktop.click("Save", "dialog: Save the picture");
  desktop.press({"ctrl+q", "d"});
  ASSERT_EQ(desktop.program().wait(), 0);
  desktop.relaunch({folder / "disc.png"});
  EXPECT_TRUE(red_area_is(kDisc, 3.75));
}

}  // namespace
}  // namespace phasor::ui
