#include "tests/support/space.h"

#include <fmt/format.h>

#include "app/engine/space_player.h"
#include "app/scene/document/edits.h"
#include "app/scene/files/scenes.h"
#include "app/scene/space/motion.h"

namespace phasor::document {
namespace {

constexpr const char* kSpaceSample = PHASOR_SOURCE "/tests/app/samples/space-1.toml";

std::vector<std::string> spatial_scenes() {
  std::vector<std::string> names;
  for (const EmbeddedFile& scene : built_in_scenes()) {
    if (is_spatial(io::load_built_in(scene.name))) names.emplace_back(scene.name);
  }
  return names;
}

class BuiltInSpace : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, BuiltInSpace, ::testing::ValuesIn(spatial_scenes()), [](const auto& each) {
  std::string name = each.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

// A theory of zero is compared in hundredths.
TEST_P(BuiltInSpace, ItsChecksHold) {
  const document::Setup setup = resolve(io::load_scene(GetParam()));
  const test::Finished run(setup);
  for (const waves::Check& check : setup.any_waves()->checks) {
    if (!check.has_theory) continue;
    const double measured = run.measure(check.measure);
    const double scale = check.theory.value == 0 ? 1 : std::abs(check.theory.value);
    test::expect_within(fmt::format("`{}`: {}", GetParam(), check.name),
                        100 * std::abs(measured - check.theory.value) / scale, 100 * check.tolerance / scale, "%");
  }
}

TEST_P(BuiltInSpace, ItsSlidersReachBothEnds) {
  const Document document = io::load_scene(GetParam());
  for (const Slider& slider : resolve(document).sliders) {
    for (const double end : {slider.low, slider.high}) {
      Document moved = document;
      set_value(moved, slider.path + ".value", scalar(format_quantity(end, slider.value.dimension, 9)));
      EXPECT_EQ(resolve(moved).warnings, std::vector<std::string>()) << slider.name << " = " << end;
    }
  }
}

TEST(Format, ASampleOfVersionOneInThreeDimensionsOpensWhole) {
  const document::Setup setup = resolve(io::load_scene(kSpaceSample));
  const waves3d::Scene& scene = setup.space()->scene;
  EXPECT_EQ(scene.boundaries[2], waves::Boundary::periodic);
  EXPECT_LT(length(scene.objects.at(0).solid.bounds().size() - Vec3{0.3, 0.2, 0.4}), 1e-9);
  EXPECT_NEAR(scene.objects.at(0).material.axes.axes[0].y, 1, 1e-9);
  EXPECT_EQ(scene.objects.at(1).material.electrons.value_or(waves3d::Electrons()).cyclotron, 50e6);
  EXPECT_LT(scene.objects.at(4).solid.distance({0.6, 0.4, 0.24}), 0);
  EXPECT_GT(scene.objects.at(4).solid.distance({0.6, 0.4, 0.26}), 0);
  EXPECT_EQ(std::get<waves3d::Port>(scene.sources.at(0).kind).impedance, 75);
  EXPECT_EQ(setup.space()->view.slice_at, 0.1);
  waves3d::Run run(test::best_processor(), scene);
  run.advance(300);
  const double strongest = test::largest(run.visible_field());
  EXPECT_TRUE(strongest > 0.1 && strongest < 100) << strongest;
}

TEST(Format, ASampleOfVersionOneWithAModeAndAModelOpensWhole) {
  const document::Setup setup = resolve(io::load_scene(PHASOR_SOURCE "/tests/app/samples/space-guide-1.toml"));
  const waves3d::Scene& scene = setup.space()->scene;
  EXPECT_EQ(std::get<waves3d::Mode>(scene.sources.at(0).kind),
            (waves3d::Mode{{-0.4, 0, 0}, {1, 0, 0}, {0, 0.6, 0.4}, {0, 0, 1}, 1}));
  EXPECT_LT(length(scene.objects.at(0).solid.bounds().size() - Vec3{0.2, 0.1, 0.05}), 1e-9);
  EXPECT_TRUE(setup.space()->view.lines);
  EXPECT_EQ(setup.any_waves()->plot_against, "wide");
}

TEST(SpaceFile, AMistakeNamesItsKeyAndItsCure) {
  for (const auto& [setting, words] :
       {std::pair("object.0.center=[0, 0]", "object.0.center: domain.size has three values"),
        {"object.1.radiu=1", "radius"},
        {"object.0.material={ chi2 = 1e-3 }", "only for two dimensions"},
        {"source.1.polarization=[1, 0, 0]", "across the direction"},
        {"source.1.direction=[0, 0, 0]", "must not be zero"},
        {"source.1.center=[9, 0, 0]", "outside the domain"},
        {"monitor.0.port=fed", "feed"},
        {"monitor.1.size=[0, 0, 1]", "at most one side"},
        {"domain.bloch=[0.1, 0, 0]", "only an axis with periodic edges"},
        {"source.1={ type = 'mode', center = [0, 0, 0], direction = [1, 1, 0], wavelength = 1 }", "along x, y or z"},
        {"source.1={ type = 'plane', direction = [0, 0, 1], wavelength = 1 }", "through an absorbing edge"},
        {"domain.polarization=Hz", "domain.polarization"},
        {"domain.cell=1um", "the limit is"}}) {
    try {
      resolve(io::load_scene(kSpaceSample, {setting}));
      ADD_FAILURE() << setting;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
    }
  }
}

TEST(SpaceFile, ASolidIsMovedTurnedAndScaledAsOnePiece) {
  const Document first = io::load_scene(kSpaceSample);
  const document::Setup setup = resolve(first);
  for (std::size_t i = 0; const waves3d::Object& before : setup.space()->scene.objects) {
    Document scene = first;
    const edit::SpaceMotion motion{{0.1, 0, -0.05}, before.solid.center, 1.5, {0.5, 0, 0}};
    move_in_space(scene, setup, before.id, motion);
    const waves3d::Solid after = resolve(scene).space()->scene.objects.at(i++).solid;
    for (unsigned corner = 0; corner < 8; ++corner) {
      const Vec3 arm = before.solid.bounds().corner(corner) - motion.pivot;
      EXPECT_NEAR(after.distance(motion.pivot + motion.shift + Frame::turned(motion.radians).from_local(arm * 1.5)),
                  1.5 * before.solid.distance(motion.pivot + arm), 0.003)
          << i;
    }
  }
}

TEST(SpacePicture, MetalHidesWhatIsBehindIt) {
  const auto middle = [](const char* azimuth, const char* glow) {
    const document::Setup setup = test::setup_of(R"(
      domain = { size = [2, 2, 2], cell = 0.1 }
      view = { elevation = 0, show = "intensity" }
      source = [{ type = "dipole", center = [-0.5, 0.2, 0], wavelength = 1 }]
      object = [{ shape = "box", center = [0, 0, 0], size = [0.2, 9, 9], material = "metal" }])",
                                                 {azimuth, glow});
    engine::SpacePlayer player(test::best_processor());
    player.play(setup, 30e-9).finish();
    return player.print(setup, {64, 64})[40 * 64 + 40];
  };
  EXPECT_EQ(middle("view.azimuth=0", "view.glow=2"), middle("view.azimuth=0", "view.glow=0"));
  EXPECT_NE(middle("view.azimuth=180", "view.glow=2"), middle("view.azimuth=180", "view.glow=0"));
}

}  // namespace
}  // namespace phasor::document
