#include "app/scene/editing/arrange.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "tests/support/open_scene.h"
#include "tests/support/scenes.h"

namespace phasor::edit {
namespace {

waves::Check check_with(const std::string& keys, const std::vector<std::string>& settings = {}) {
  return test::setup_of(R"(
    parameter = [{ name = "gap", value = 2, min = 0, max = 4 }]
    domain = { size = ["8 um", "6 um"], cell = "50 nm" }
    source = [{ type = "plane", wavelength = "1 um" }]
    monitor = [{ type = "far_field", name = "far", center = [0, 0], size = ["2 um", "2 um"] },
               { type = "screen", name = "wall", from = ["3 um", "-2 um"], to = ["3 um", "2 um"] },
               { type = "flux", name = "back", from = [0, "-3 um"], to = [0, "3 um"], measure = "reflection" }]
    check = [{ name = "It", )" +
                            keys + " }]",
                        settings)
      .waves()
      ->checks.at(0);
}

bool has_left(const std::string& scene, const std::vector<std::string>& settings) {
  return resolve(io::load_scene(scene, settings)).waves()->checks.at(0).left_behind;
}

TEST(Cards, APlaceOfZeroIsGreenAndPrintsAsZero) {
  for (const std::string zero : {"'0 deg'", "0", "'asin(sin(180 deg))'"}) {
    const waves::Check angle = check_with("measure = 'peak(far, -9 deg, 9 deg)', theory = " + zero);
    EXPECT_EQ(angle.report(-0.001772), "It: measured 0.00°, theory 0.00°");
    EXPECT_TRUE(angle.misses(0.1));
    EXPECT_EQ(angle.text(12.345678), "12.35°");
  }
  const waves::Check place = check_with("measure = 'middle(wall)', theory = 0");
  EXPECT_EQ(place.report(3e-13), "It: measured 0 nm, theory 0 nm");
  EXPECT_TRUE(place.misses(20e-9));
}

TEST(Cards, ANullIsHeldToTheIncidentWaveAndAFaintValueToItself) {
  constexpr double kIncident = 1 / (2 * kVacuumImpedance);
  EXPECT_NEAR(check_with("measure = 'at(wall, 0)', theory = 0").tolerance / kIncident, 0.005, 1e-6);
  EXPECT_NEAR(check_with("measure = 'at(wall, 0) * 753.46', theory = 'cos(90 deg)'").tolerance, 0.005, 1e-6);
  EXPECT_NEAR(check_with("measure = 'at(wall, 0) / at(wall, 1 um)', theory = 0").tolerance, 0.005, 1e-6);
  EXPECT_NEAR(check_with("measure = 'at(back, c / 1 um)', theory = 0").tolerance, 0.005, 1e-6);
  EXPECT_NEAR(check_with("measure = '10 * log(at(back, c / 1 um)) / log(10)', theory = -0.003").tolerance, 0.0217,
              1e-4);
  const waves::Check faint = check_with("measure = 'at(back, c / 1 um)', theory = 4.5e-5, percent = true");
  EXPECT_TRUE(faint.misses(4.7e-5));
  EXPECT_EQ(faint.text(4.7e-5), "0.00470 %");
}

TEST(Cards, AReasonShowsOnlyWhereItApplies) {
  const std::string keys =
      "measure = 'peak(far, 1 deg, 89 deg)', theory = 'asin(1 / gap)', "
      "otherwise = [{ say = 'No fringe.' }, { when = 'gap - 3', say = 'Too wide.' }]";
  EXPECT_EQ(check_with(keys, {"gap=0.5"}).remark(std::nullopt), "No fringe.");
  EXPECT_EQ(check_with(keys, {"gap=4"}).remark(20), "Too wide.");
  EXPECT_EQ(check_with(keys, {"gap=4"}).remark(14.5), "");
  EXPECT_EQ(check_with(keys, {"gap=4"}).remark(std::nullopt), "");
  EXPECT_EQ(check_with(keys).remark(20), "They are more than 0.6° apart.");
  EXPECT_EQ(check_with(keys).remark(NAN), "The monitor shows nothing to measure.");
  EXPECT_EQ(check_with(keys, {"check.0.otherwise.1.when=cell - 40 nm"}).remark(20), "Too wide.");
  const waves::Check stored = check_with("measure = 'peak(far, 1, 89)', theory = '30 deg', otherwise = 'Always.'");
  EXPECT_EQ(stored.remark(20), "Always.");
  EXPECT_EQ(stored.remark(30), "");
  EXPECT_THROW(check_with(keys, {"check.0.otherwise.1.when=gapp"}), InputError);
}

TEST(Cards, KnowWhichSettingsLeaveTheTheorysScene) {
  for (const char* setting :
       {"object.0.covered=[1]", "object.0.center=[0, 0]", "object.0.enabled=false", "source.0.angle=10",
        "monitor.far.from=[0, 0]", "domain.boundary.y=periodic", "domain.polarization=Hz"})
    EXPECT_TRUE(has_left("double-slit", {setting})) << setting;
  for (const char* setting :
       {"gap=2um", "view.show=intensity", "domain.cell=20nm", "domain.duration=9fs", "monitor.screen.from=[0, 0]",
        "object.0.name=wall", "object.0.enabled=true", "domain.boundary.x=absorbing", "domain.background={index=1.2}"})
    EXPECT_FALSE(has_left("double-slit", {setting})) << setting;
  EXPECT_FALSE(has_left("ring-resonator", {"domain.polarization=Hz"})) << "its theory follows the polarisation";
  EXPECT_FALSE(has_left("double-slit", {"source.0.angle=10", "source.0.angle=0"}));
  EXPECT_FALSE(has_left("double-slit", {"source.0.angle=10", "check.0.theory=19 deg"}));

  const document::Setup compared =
      resolve(io::load_scene("lens", {"compare={setting='object.1.enabled', value=false}"}));
  EXPECT_FALSE(compared.sides()[0]->waves()->checks[0].left_behind);
  EXPECT_TRUE(compared.sides()[1]->waves()->checks[0].left_behind);
}

TEST(Cards, ACoveredSlitIsRememberedInTheFileUntilItIsOpenedAgain) {
  const auto toggle = [](Workspace& workspace) {
    workspace.edit([](Document& to, const document::Setup& with) {
      const waves::Object& wall = with.waves()->scene.objects[0];
      toggle_slit(to, *wall.shape.as<waves::Slits>(), wall.id, 0);
    });
    workspace.commit();
  };
  test::OpenScene first(io::load_built_in("double-slit"));
  toggle(first);
  test::OpenScene reopened(io::parse_scene(io::to_toml(first.now().document), "saved"));
  reopened.set("gap", "2 um");
  reopened.set("monitor.far.name", "distant");
  reopened.commit();
  const std::string line = reopened.setup().waves()->checks[0].report(NAN);
  EXPECT_TRUE(line.ends_with("The scene is no longer the one that the theory describes.")) << line;
  toggle(reopened);
  EXPECT_FALSE(reopened.setup().waves()->checks[0].left_behind);
  toggle(first);
  EXPECT_FALSE(first.now().edited());
}

}  // namespace
}  // namespace phasor::edit
