#include <fmt/format.h>
#include "app/scene/document/edits.h"
#include "app/scene/editing/rescale.h"
#include "app/scene/editing/sliders.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/waves/model/tones.h"
#include "sim/waves/solver/finish.h"
#include "sim/waves/theory/checks/curve_measures.h"
#include "tests/support/scenes.h"

namespace phasor::edit {
namespace {

double first_measurement(const Document& scene) {
  const document::Setup setup = resolve(scene);
  const waves::FinishedRun outcome = finish(test::best_processor(), setup.waves()->scene);
  const waves::Check& check = setup.waves()->checks.at(0);
  const double measured =
      check.measure.evaluate(measuring_scope(setup.scope, setup.waves()->scene.monitors, outcome.readings)).value;
  EXPECT_EQ(check.remark(measured), "");
  return measured;
}

TEST(Rescale, KeepsEveryBuiltInScenesShapeInWavelengths) {
  for (const EmbeddedFile& file : built_in_scenes()) {
    Document scene = io::load_built_in(file.name);
    if (is_fractal(scene) || is_spatial(scene)) continue;
    SCOPED_TRACE(file.name);
    const waves::Scene before = resolve(scene).waves()->scene;
    rescale(scene, 1.25);
    const waves::Scene after = resolve(io::parse_scene(io::to_toml(scene), "saved")).waves()->scene;
    EXPECT_NEAR(after.domain.size.x / before.domain.size.x, 1.25, 1e-6);
    EXPECT_NEAR(after.domain.nominal_speed() * reference_period(after) /
                    (before.domain.nominal_speed() * reference_period(before)),
                1.25, 1e-4);
    for (std::size_t i = 0; i < before.objects.size(); ++i)
      EXPECT_NEAR(after.objects.at(i).shape.bounds().size().y / before.objects[i].shape.bounds().size().y, 1.25, 1e-3)
          << i;
  }
}

TEST(Rescale, KeepsACardGreen) {
  for (const auto& [name, factor, change] :
       {std::tuple("coating", 1e5, 1.0), {"skin-depth", 1e-3, 1e-3}, {"string-harmonics", 3.0, 1 / 3.0}}) {
    Document scene = io::load_built_in(name);
    const double before = first_measurement(scene);
    rescale(scene, factor);
    EXPECT_NEAR(first_measurement(scene), before * change, 1e-4 + 1e-3 * before * change) << name;
  }
}

TEST(Rescale, FollowsASizeOrAFrequencyOfAnotherScale) {
  Document scene = io::empty_scene();
  set_in_scale(scene, "domain.size", document::list({document::scalar("32 cm"), document::scalar("30 cm")}));
  const document::Setup oven = resolve(scene);
  move_slider(scene, oven, oven.sliders.at(0), "2.45 GHz");
  const document::Setup setup = resolve(scene);
  EXPECT_NEAR(setup.sliders.at(0).value.value, kLightSpeed / 2.45e9, 1e-6);
  EXPECT_EQ(setup.waves()->scene.domain.size, (Vec2{0.32, 0.3}));
  EXPECT_EQ(setup.warnings, std::vector<std::string>());
}

TEST(Snapping, NeverClosesAGap) {
  const Snap snap{.step = 1, .reach = 0.2, .domain = {20, 20}, .clearance = [](Vec2 place) { return 3 - place.x; }};
  EXPECT_EQ(snap.point({1.9, 0.9}), (Vec2{2, 1}));
  EXPECT_LT(snap.point({2.7, 0.9}).x, 3);
  EXPECT_GT(snap.length(0.3), 0);
  const std::array outline{Vec2{0, 0}, Vec2{1, 0}};
  EXPECT_LT(snap.shift({0, 0}, {1.7, 0}, outline).x, 2);
}

// A lens of power 1/f gives a Gaussian beam 1/q = 1/(i·zR) − 1/f at its waist, and q then grows with the distance.
void expect_focal_length(const std::string& keys, double focal_length) {
  const waves::Scene scene = test::scene_of(fmt::format(R"(
    domain = {{ size = [8, 40], cell = 0.025 }}
    object = [{{ shape = "lens", center = [0, 0], height = 36, material = {{ epsilon = 1.5, mu = 1.5 }}, {} }}]
    source = [{{ type = "beam", center = [-3, 0], waist = 7, focus = 3, wavelength = 1 }}]
    monitor = [{{ type = "screen", name = "s", from = [3, -18], to = [3, 18] }}])",
                                                        keys));
  const std::complex<double> q = 1.0 / (1.0 / std::complex(0.0, kPi * 7 * 7) - 1 / focal_length) + 3.0;
  const double measured = wavefront(finish(test::best_processor(), scene).readings.at(0).at(0)).focus;
  EXPECT_NEAR(-measured * (1.0 / q).real(), 1, 0.02) << keys;
}

TEST(Lenses, HaveTheFocalLengthThatTheyAreGiven) {
  expect_focal_length("focal_length = 120", 120);
  expect_focal_length("focal_length = -120", -120);
  expect_focal_length("radius = [60, 'flat']", 120);
}

TEST(Format, TheSamplesOfOtherWavesAndOpticsOpenWhole) {
  const auto sample = [](const std::string& name) {
    return resolve(
        io::parse_scene(io::to_toml(io::load_scene(PHASOR_SOURCE "/tests/app/samples/" + name + "-1.toml")), name));
  };
  const document::Setup sound = sample("sound");
  EXPECT_EQ(sound.waves()->scene.domain.x_boundary, waves::Boundary::open);
  EXPECT_EQ(sound.waves()->scene.material_at({1, 0}).mechanics.speed, 500);
  const document::Setup optics = sample("optics");
  const waves::Scene& scene = optics.waves()->scene;
  EXPECT_EQ(std::get<waves::Lens>(scene.objects.at(0).shape.kind).back, waves::Lens::kFlat);
  EXPECT_NEAR(std::get<waves::Lens>(scene.objects.at(1).shape.kind).power(1.5), 1 / 9e-6, 1);
  EXPECT_DOUBLE_EQ(std::get<waves::Mirror>(scene.objects.at(2).shape.kind).radius, 8e-6);
  EXPECT_DOUBLE_EQ(std::get<waves::Ellipse>(scene.objects.at(3).shape.kind).wall, 1e-7);
  EXPECT_EQ(optics.waves()->notes.size(), 2U);
  EXPECT_EQ(optics.waves()->checks.at(0).has_theory, false);
}

}  // namespace

}  // namespace phasor::edit
