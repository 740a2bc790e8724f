#include "app/scene/files/scenes.h"
#include "tests/support/scenes.h"
#include "tests/window/actions.h"

namespace phasor::ui {
namespace {

TEST(Window, ADivergingLensGetsASliderALabelAndAGreenCardAndBecomesAFigure) {
  const test::TemporaryFolder folder;
  test::Desktop desktop({}, folder / "");
  desktop.click("New");
  place(desktop, "Plane wave", 0.1, 0.3);
  place(desktop, "Diverging lens", 0.5, 0.5);
  type_into(desktop, "Focal length", "-16 um");
  type_into(desktop, "Height", "8 um");
  type_into(desktop, "Focal length", "f");
  desktop.click("Make it a slider");
  type_into(desktop, "Label", "Strength");
  type_into(desktop, "From", "-24 um");
  place(desktop, "Label", 0.5, 0.05);
  type_into(desktop, "Text", "concave");
  desktop.click("Screen: ");
  desktop.drag(desktop.box("domain").at(0.54, 0.8), desktop.box("domain").at(0.54, 0.2));
  desktop.click("Add a card");
  choose(desktop, "Measures", "screen1: distance on to the focus");
  type_into(desktop, "Theory", "f - 0.5 um");
  ASSERT_TRUE(desktop.has("green card"));
  desktop.click("Save");
  desktop.click("Save", "dialog: Save the scene");
  const std::string file = folder / "untitled.toml";
  ASSERT_TRUE(test::eventually([&] { return std::filesystem::exists(file); }));

  const document::Setup saved = resolve(io::load_scene(file));
  EXPECT_EQ(saved.sliders.at(1).label, "Strength");
  EXPECT_DOUBLE_EQ(saved.sliders.at(1).low, -24e-6);
  EXPECT_LT(std::get<waves::Lens>(saved.waves()->scene.objects.at(0).shape.kind).front, 0);
  desktop.relaunch({file});
  ASSERT_TRUE(desktop.has("Strength") && desktop.has("concave") && desktop.has("green card"));
  desktop.click("Record");
  desktop.click("as SVG…");
  desktop.click("Save", "dialog: Save the figure");
  ASSERT_TRUE(test::eventually([&] { return std::filesystem::exists(folder / "untitled.svg"); }));
  const std::string svg = test::contents_of(folder / "untitled.svg");
  for (const char* part : {"concave</text>", "screen1</text>", "intensity (", "Distance on to the focus", "<polyline"})
    EXPECT_NE(svg.find(part), std::string::npos) << part;
}

TEST(Window, AMicrowaveOvenIsBuiltFromNewWithNoRefusal) {
  const test::Desktop desktop({});
  const auto scene = [&] {
    EXPECT_FALSE(desktop.state().find("refusal")) << desktop.state().work;
    return test::scene_of(desktop.state().work);
  };
  desktop.click("New");
  place(desktop, "Point source", 0.3, 0.4);
  desktop.press({"Escape"});
  desktop.click("Domain");
  type_into(desktop, "Width", "32 cm");
  EXPECT_DOUBLE_EQ(scene().domain.size.x, 0.32);
  type_into(desktop, "Height", "28 cm");
  type_into(desktop, "Wavelength", "2.45 GHz");
  choose(desktop, "Left, right", "metal");
  choose(desktop, "Top, bottom", "metal");
  const waves::Scene oven = scene();
  EXPECT_EQ(oven.domain.size, (Vec2{0.32, 0.28}));
  EXPECT_EQ(oven.domain.x_boundary, waves::Boundary::metal);
  EXPECT_NEAR(oven.sources.at(0).signal.frequency, 2.45e9, 1e4);
  EXPECT_TRUE(desktop.becomes([](const test::WindowState& now) { return now.time > 2e-9; }));
}

}  // namespace

}  // namespace phasor::ui
