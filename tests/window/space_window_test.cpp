#include "app/scene/files/files.h"
#include "tests/support/space.h"
#include "tests/window/actions.h"

namespace phasor::ui {
namespace {

TEST(SpaceWindow, ADipoleIsBuiltBeforeAMirrorWithThePointer) {
  const test::Desktop desktop({});
  desktop.click("3D");
  desktop.click("New");
  const auto add = [&](const std::string& tool, double x) {
    desktop.click(tool + ": ");
    desktop.click(desktop.box("picture").at(x, 0.5));
  };
  add("Dipole", 0.5);
  add("Mirror", 0.5);
  ASSERT_TRUE(desktop.has("Move along x"));
  const test::Point handle = desktop.box("Move along x").at(0.5, 0.5);
  desktop.drag(handle, {handle.x + 40, handle.y + 9});
  const waves3d::Scene scene = test::space_of(desktop.state().work);
  EXPECT_EQ(std::get<waves3d::Dipole>(scene.sources.at(0).kind).center, Vec3());
  const Vec3 mirror = scene.objects.at(0).solid.center;
  EXPECT_GT(mirror.x, scene.size.x / 30);
  EXPECT_EQ(mirror, (Vec3{mirror.x, 0, 0}));
  EXPECT_TRUE(scene.objects.at(0).material.is_metal());

  desktop.press({"ctrl+z"});
  EXPECT_EQ(test::space_of(desktop.state().work).objects.at(0).solid.center, Vec3());
}

TEST(SpaceWindow, AFlatSceneOpensInThreeDimensionsAndItsObjectIsDuplicated) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "flat.toml", R"(
    domain = { size = [2, 2] }
    source = [{ type = "plane", wavelength = 1 }]
    object = [{ shape = "circle", center = [0, 0], radius = 0.4, material = { index = 1.5 } }])");
  const test::Desktop desktop({folder / "flat.toml"});
  desktop.press({"ctrl+shift+e"});
  ASSERT_TRUE(desktop.has("Sphere: "));
  desktop.click("picture");
  desktop.press({"ctrl+d"});
  const waves3d::Scene scene = test::space_of(desktop.state().work);
  ASSERT_EQ(scene.objects.size(), 2U);
  EXPECT_EQ(scene.objects[0].solid.kind, scene.objects[1].solid.kind);
  EXPECT_GT(scene.objects[1].solid.center.x, 0.1);
}

}  // namespace
}  // namespace phasor::ui
