#include <sstream>

#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "app/waves/tools.h"
#include "sim/waves/theory/checks/curve_measures.h"
#include "tests/support/desktop.h"
#include "tests/support/scenes.h"

namespace phasor::ui {
namespace {

using test::Desktop;
using test::Point;
using test::Screenshot;

constexpr test::Region kCanvas{{84, 50}, {920, 640}};

constexpr std::uint32_t kDialog = 0x1f2330;
constexpr Point kNew{929, 22};
constexpr Point kSave{1035, 22};

// The strip has two tools to a row, and a line before each group.
void pick(const Desktop& desktop, std::string_view name) {
  const auto tool = std::ranges::find(edit::tools(), name, &edit::Tool::name);
  int group = 0;
  int index = 0;
  for (auto each = edit::tools().begin(); each != tool; ++each) {
    index = (each + 1)->section == each->section ? index + 1 : 0;
    group += index == 0 ? 1 : 0;
  }
  const int top = desktop.screenshot().find({{2, 45}, {3, 670}}, 0x272c39).at(group).y;
  desktop.click({21 + 33 * (index % 2), top + 19 + 33 * (index / 2)});
}

bool is_metal(std::uint32_t pixel) {
  const auto near = [&](unsigned shift, int value) {
    return std::abs(static_cast<int>(pixel >> shift & 0xffU) - value) < 10;
  };
  return near(16, 0xaa) && near(8, 0xb2) && near(0, 0xc0);
}

bool has_dialog(const Screenshot& screen) { return screen.find({{360, 160}, {920, 560}}, kDialog).size() > 15000; }

bool wall_is_at(const Desktop& desktop, Point place) {
  return desktop.shows([&](const Screenshot& screen) {
    const std::vector<Point> wall = screen.find({kCanvas.low, {640, 430}}, is_metal);
    return wall.size() > 200 && std::hypot(test::centre_of(wall).x - place.x, test::centre_of(wall).y - place.y) < 4;
  });
}

// The first button of a dialog has the accent's colour.
void accept_dialog(const Desktop& desktop) {
  std::vector<Point> label;
  ASSERT_TRUE(desktop.shows([&](const Screenshot& screen) {
    const auto is_accent = [](std::uint32_t pixel) {
      return (pixel >> 16U) < 0x60 && (pixel >> 8U & 0xffU) > std::max(0xb8U, pixel & 0xffU);
    };
    return has_dialog(screen) && screen.at({640, 4}) != 0x181b24 &&
           !(label = screen.find({{300, 360}, {900, 600}}, is_accent)).empty();
  }));
  desktop.click(label.back());
}

TEST(Window, ADoubleSlitBuiltWithThePointerAloneHasItsFringesWhereTheoryPutsThem) {
  const test::TemporaryFolder folder;
  const Desktop desktop({}, folder / "");
  desktop.click(kNew);
  pick(desktop, "Plane wave");
  desktop.click({300, 200});
  pick(desktop, "Slits");
  desktop.click({200, 348});
  desktop.drag({178, 254}, {178, 270});  // the handle that sets their distance
  pick(desktop, "Screen");
  desktop.click({890, 300});
  desktop.click(kSave);
  accept_dialog(desktop);
  const std::string file = folder / "untitled.toml";
  ASSERT_TRUE(test::eventually([&] { return std::filesystem::exists(file); }));

  test::Process run({test::phasor_program(), "run", file, "--out", folder / "out"});
  ASSERT_EQ(run.wait(), 0) << run.err();
  const waves::Scene scene = test::scene_of(test::contents_of(file));
  const waves::Shape& wall = scene.objects.at(0).shape;
  EXPECT_NEAR(wall.spacing, 2.39e-6, 0.05e-6);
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
  const double x = scene.monitors.at(0).path[0].x - wall.center.x;
  const auto fringe = [&](double order) {
    const double a = order * 600e-9 / 2;
    return wall.center.y + a * std::sqrt(1 + x * x / (wall.spacing * wall.spacing / 4 - a * a));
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
  desktop.click(kNew);
  pick(desktop, "Wall");
  desktop.drag({400, 250}, {400, 350});
  ASSERT_TRUE(wall_is_at(desktop, {400, 300}));
  desktop.drag({400, 280}, {600, 330});
  ASSERT_TRUE(wall_is_at(desktop, {600, 350}));
  desktop.xdotool({"key", "ctrl+z"});
  EXPECT_TRUE(wall_is_at(desktop, {400, 300}));
  desktop.xdotool({"key", "ctrl+y"});
  EXPECT_TRUE(wall_is_at(desktop, {600, 350}));
  desktop.xdotool({"key", "ctrl+x"});
  EXPECT_TRUE(desktop.shows(
      [&](const Screenshot& screen) { return screen.find({kCanvas.low, {700, 330}}, is_metal).size() < 20; }));
  desktop.xdotool({"key", "ctrl+v"});
  EXPECT_TRUE(wall_is_at(desktop, {600, 350}));
  desktop.xdotool({"key", "Delete"});

  // As a tiling window manager would, and zoomed in too.
  pick(desktop, "Wall");
  desktop.xdotool({"search", "--name", "Phasor", "windowsize", "1000", "560"});
  desktop.move({200, 200});
  desktop.xdotool({"click", "--repeat", "2", "4"});
  desktop.drag({300, 200}, {300, 300});
  EXPECT_TRUE(wall_is_at(desktop, {300, 250}));
}

TEST(Window, QuittingWithChangesAsksAndACrashLosesNothing) {
  const test::TemporaryFolder folder;
  const std::string file = folder / "scene.toml";
  io::write_file(file, "domain = { size = [12, 8] }\nsource = [{ type = 'point', center = [4, 0], wavelength = 1 }]");
  Desktop desktop({file});
  pick(desktop, "Wall");
  desktop.drag({400, 250}, {400, 350});
  desktop.xdotool({"key", "ctrl+q"});
  ASSERT_TRUE(desktop.shows(has_dialog));
  ASSERT_TRUE(test::eventually([&] { return desktop.keeps_a_file_ending(".waves.toml"); }));

  desktop.relaunch({});
  accept_dialog(desktop);
  ASSERT_TRUE(wall_is_at(desktop, {400, 300}));
  desktop.xdotool({"key", "ctrl+q"});
  accept_dialog(desktop);
  EXPECT_EQ(desktop.program().wait(), 0);
  EXPECT_EQ(test::scene_of(test::contents_of(file)).objects.size(), 1U);
  EXPECT_FALSE(desktop.keeps_a_file_ending(".waves.toml"));
}

}  // namespace
}  // namespace phasor::ui
