#include <sstream>

#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "sim/waves/theory/checks/curve_measures.h"
#include "tests/support/desktop.h"
#include "tests/support/scenes.h"

namespace phasor::ui {
namespace {

using test::Desktop;
using test::Point;
using test::Screenshot;

void pick(const Desktop& desktop, const std::string& tool) { desktop.click(tool + ": "); }

bool is_metal(std::uint32_t pixel) {
  const auto near = [&](unsigned shift, int value) {
    return std::abs(static_cast<int>(pixel >> shift & 0xffU) - value) < 10;
  };
  return near(16, 0xaa) && near(8, 0xb2) && near(0, 0xc0);
}

// Of the drawn picture, near that place.
bool wall_is_at(const Desktop& desktop, Point place) {
  return desktop.shows([&](const Screenshot& screen) {
    const std::vector<Point> wall = screen.find({place + Point{-40, -75}, place + Point{40, 75}}, is_metal);
    return wall.size() > 200 && std::hypot(test::centre_of(wall).x - place.x, test::centre_of(wall).y - place.y) < 4;
  });
}

TEST(Window, ADoubleSlitBuiltWithThePointerAloneHasItsFringesWhereTheoryPutsThem) {
  const test::TemporaryFolder folder;
  const Desktop desktop({}, folder / "");
  desktop.click("New");
  const test::Region domain = desktop.box("domain");
  pick(desktop, "Plane wave");
  desktop.click(domain.at(0.26, 0.23));
  pick(desktop, "Slits");
  desktop.click(domain.at(0.14, 0.5));
  const Point handle = desktop.box("Distance between the slits").centre();
  desktop.drag(handle, handle + Point{0, handle.y < domain.centre().y ? 16 : -16});
  pick(desktop, "Screen");
  desktop.click(domain.at(0.96, 0.4));
  desktop.click("Save");
  desktop.click("Save", "dialog: Save the scene");
  const std::string file = folder / "untitled.toml";
  ASSERT_TRUE(test::eventually([&] { return std::filesystem::exists(file); }));

  test::Process run({test::phasor_program(), "run", file, "--out", folder / "out"});
  ASSERT_EQ(run.wait(), 0) << run.err();
  const waves::Scene scene = test::scene_of(test::contents_of(file));
  const waves::Shape& wall = scene.objects.at(0).shape;
  const double spacing = std::get<waves::Slits>(wall.kind).spacing;
  EXPECT_NEAR(spacing, 2.39e-6, 0.05e-6);
  std::istringstream rows(test::contents_of(folder / "out/screen1.csv"));
  waves::Curve screen{.name = {}, .x = {}, .y = {{}}};
  std::string header;
  rows >> header;
  char comma = 0;
  for (Vec2 row; rows >> row.x >> comma >> row.y;) {
    screen.x.values.push_back(row.x);
    screen.y[0].values.push_back(row.y);
  }

  // The paths from the slits differ by m wavelengths on a hyperbola: y = a·√(1 + x² / (d²/4 − a²)), with a = mλ/2.
  const double x = scene.monitors.at(0).path()[0].x - wall.center.x;
  const auto fringe = [&](double order) {
    const double a = order * 600e-9 / 2;
    return wall.center.y + a * std::sqrt(1 + x * x / (spacing * spacing / 4 - a * a));
  };
  const double gap = fringe(1) - fringe(0);
  for (const double order : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
    const bool bright = order == std::round(order);
    EXPECT_NEAR(summit(screen, fringe(order) - gap / 4, fringe(order) + gap / 4, bright ? 1 : -1), fringe(order),
                0.03 * gap)
        << order;
  }
}

TEST(Window, ADragIsOneStepToUndoAndThePointerLandsTrueInAnyWindow) {
  const Desktop desktop({});
  desktop.click("New");
  const Point first = desktop.box("domain").at(0.4, 0.4);
  const Point second = first + Point{200, 50};
  const auto draw_wall = [&](Point middle) { desktop.drag(middle + Point{0, -50}, middle + Point{0, 50}); };
  pick(desktop, "Wall");
  draw_wall(first);
  ASSERT_TRUE(wall_is_at(desktop, first));
  desktop.drag(first + Point{0, -20}, second + Point{0, -20});
  ASSERT_TRUE(wall_is_at(desktop, second));
  desktop.press({"ctrl+z"});
  EXPECT_TRUE(wall_is_at(desktop, first));
  desktop.press({"ctrl+y"});
  EXPECT_TRUE(wall_is_at(desktop, second));
  desktop.press({"ctrl+x"});
  EXPECT_TRUE(test::scene_of(desktop.state().work).objects.empty());
  desktop.press({"ctrl+v"});
  EXPECT_EQ(test::scene_of(desktop.state().work).objects.size(), 1U);
  EXPECT_TRUE(wall_is_at(desktop, second));
  desktop.press({"Delete"});

  // As a tiling window manager would, and zoomed in too.
  pick(desktop, "Wall");
  desktop.xdotool({"search", "--name", "Phasor", "windowsize", "1000", "560"});
  ASSERT_TRUE(desktop.becomes(
      [](const test::WindowState& now) { return now.find("panel").value_or(test::Region()).high.x == 1000; }));
  const test::Region picture = desktop.box("picture");
  desktop.move(picture.at(0.2, 0.3));
  desktop.xdotool({"click", "--repeat", "2", "4"});
  draw_wall(picture.at(0.4, 0.45));
  EXPECT_TRUE(wall_is_at(desktop, picture.at(0.4, 0.45)));
}

TEST(Window, QuittingWithChangesAsksAndACrashLosesNothing) {
  const test::TemporaryFolder folder;
  const std::string file = folder / "scene.toml";
  io::write_file(file, "domain = { size = [12, 8] }\nsource = [{ type = 'point', center = [4, 0], wavelength = 1 }]");
  Desktop desktop({file});
  const Point place = desktop.box("domain").at(0.4, 0.4);
  pick(desktop, "Wall");
  desktop.drag(place + Point{0, -50}, place + Point{0, 50});
  desktop.press({"ctrl+3"});
  desktop.click("editor");
  desktop.type("// mine");
  desktop.press({"Escape", "ctrl+q"});
  ASSERT_TRUE(desktop.has("dialog: Save the changes to “scene.toml”?"));
  ASSERT_TRUE(test::eventually([&] {
    return desktop.keeps_a_file_ending(".waves.toml") && desktop.keeps_a_file_ending(".kernel.cu", "// mine");
  }));

  desktop.relaunch({});
  desktop.click("Recover");
  EXPECT_NE(desktop.state().work.find("// mine"), std::string::npos);
  desktop.click("Waves");
  ASSERT_TRUE(wall_is_at(desktop, place));
  desktop.press({"ctrl+q"});
  desktop.click("Save", "dialog: Save the changes to “scene.toml”?");
  desktop.click("Don't save");
  EXPECT_EQ(desktop.program().wait(), 0);
  EXPECT_EQ(test::scene_of(test::contents_of(file)).objects.size(), 1U);
  EXPECT_FALSE(desktop.keeps_a_file_ending(".waves.toml"));
}

}  // namespace
}  // namespace phasor::ui
