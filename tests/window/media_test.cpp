#include <fstream>

#include "sim/core/constants.h"
#include "sim/waves/model/tones.h"
#include "tests/support/scenes.h"
#include "tests/window/actions.h"

namespace phasor::ui {
namespace {

// The window on a scene of the test's own.
test::Desktop::Strings opening(const test::TemporaryFolder& folder, const std::string& keys) {
  std::ofstream(folder / "own.toml") << "format = 1\nkind = 'waves'\n" << keys;
  return {folder / "own.toml"};
}

TEST(MediaWindow, ANewGainLineLiesAtTheSourcesFrequencyAndIsDraggedWhileItRuns) {
  const test::Desktop desktop({});
  desktop.click("New");
  place(desktop, "Plane wave", 0.1, 0.3);
  place(desktop, "Circle", 0.5, 0.5);
  choose(desktop, "More", "Kerr effect");
  choose(desktop, "More", "Gain");
  const waves::Scene scene = test::scene_of(desktop.state().work);
  const waves::Activity& activity = scene.objects.at(0).material.activity;
  EXPECT_NEAR(activity.gain.frequency / scene.sources.at(0).signal.frequency, 1, 1e-3);
  EXPECT_GT(activity.chi3, 0);

  ASSERT_TRUE(desktop.becomes([](const test::WindowState& now) { return now.time > 4e-15; }));
  const double before = desktop.state().time;
  desktop.drag(desktop.box("domain").at(0.51, 0.52), desktop.box("domain").at(0.76, 0.52));
  EXPECT_GE(desktop.state().time, before);
  EXPECT_NEAR(test::scene_of(desktop.state().work).objects.at(0).shape.center.x / scene.domain.size.x, 0.25, 0.01);
}

TEST(MediaWindow, ABlochPhaseIsOfferedAlongAPeriodicAxisAndOrdersSpanWhatIsDragged) {
  const test::TemporaryFolder folder;
  const test::Desktop desktop(opening(folder, R"(
    domain = { size = ["3 um", "2 um"], cell = "40 nm", boundary = { x = "periodic" } }
    source = [{ type = "point", center = [0, "0.5 um"], wavelength = "800 nm" }])"));
  desktop.click("Domain");
  type_into(desktop, "Bloch x", "0.25");
  EXPECT_FALSE(desktop.state().find("Bloch y"));
  desktop.click("Orders of a grating: ");
  desktop.drag(desktop.box("domain").at(0.35, 0.7), desktop.box("domain").at(0.65, 0.72));
  const waves::Scene scene = test::scene_of(desktop.state().work);
  EXPECT_EQ(scene.domain.bloch, (Vec2{0.25, 0}));
  const std::vector<Vec2> line = scene.monitors.at(0).path();
  EXPECT_LT(length(line[1] - line[0] - Vec2{1e-6, 0}), 1e-11);
}

TEST(MediaWindow, AClickOnABandShowsItsMode) {
  const test::TemporaryFolder folder;
  const test::Desktop desktop(opening(folder, R"toml(
    domain = { size = ["1 um", "0.2 um"], cell = "25 nm", boundary = "periodic" }
    [[monitor]]
    type = "bands"
    name = "bands"
    path = [[0.2, 0], [0.4, 0]]
    count = 2
    frequencies = { from = 0, to = "140 THz" }
    [[check]]
    name = "Top"
    measure = "band_top(bands, 1)"
    theory = "0.4 * c / 1 um")toml"));
  ASSERT_TRUE(desktop.has("green card"));
  desktop.click(desktop.box("axis: wavevector").at(0.95, 0.2));
  ASSERT_TRUE(desktop.lacks("To make waves"));
  const waves::Scene scene = test::scene_of(desktop.state().work);
  EXPECT_NEAR(scene.domain.bloch.x, 0.4, 1e-9);
  EXPECT_NEAR(reference_period(scene) * 0.4 * kLightSpeed / 1e-6, 1, 0.01);
}

TEST(MediaWindow, ARunThatGrowsWithoutBoundSaysWhyInFrontOfAClassToo) {
  const test::TemporaryFolder folder;
  test::Desktop::Strings arguments = opening(folder, R"(
    domain = { size = ["2 um", "2 um"], cell = "40 nm" }
    view = { speed = 200 }
    source = [{ type = "point", center = ["-0.4 um", 0], wavelength = "900 nm" }]
    [[object]]
    shape = "circle"
    center = [0, 0]
    radius = "0.7 um"
    material = { index = 2, gain = { frequency = "333 THz", width = "60 THz", strength = 1 } })");
  arguments.emplace_back("--present");
  const test::Desktop desktop(arguments);
  EXPECT_TRUE(desktop.has("⚠ the run has stopped"));
}

}  // namespace
}  // namespace phasor::ui
