#include <fmt/format.h>

#include "sim/waves/solver/finish.h"
#include "sim/waves/theory/checks/curve_measures.h"
#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

IN_BOTH_POLARIZATIONS(Walls);

constexpr const char* kWall = R"(
  domain = { size = [8, 4], cell = 0.05 }
  object = [{ shape = "rectangle", center = [0, 0], size = [0.4, 40], material = "metal" }]
  source = [{ type = "line", from = [-3.5, -2], to = [-3.5, 2], wavelength = 1 }]
  monitor = [{ type = "probe", name = "before", center = [-2.3, 0] }, { type = "probe", name = "behind", center = [3, 0] }])";

double level(const waves::Run& run, std::size_t probe) {
  const std::vector<double> trace = test::trace_of(run, probe);
  return test::largest(std::span(trace).last(200)) / std::abs(run.grid().to_si(kCentre));
}

TEST_P(Walls, OfAnyThicknessAndAngleLetNothingThrough) {
  for (const double thickness : {1e-5, 0.002, 0.02, 0.05, 0.07, 0.08, 0.2}) {
    for (const double angle : {0, 10, 45}) {
      waves::Run run(test::best_processor(),
                     scene(kWall, {fmt::format("object.0.size=[{}, 40]", thickness),
                                   fmt::format("object.0.angle={}", angle), "object.0.center=[0.013, 0]"}));
      run.advance(700);
      EXPECT_LT(level(run, 1), 1e-6) << thickness << " m at " << angle;
    }
  }
}

TEST_P(Walls, AnAbsorberNeitherReflectsNorPasses) {
  waves::Run walled(test::best_processor(), scene(kWall, {"object.0.material=absorber", "object.0.size=[2, 40]"}));
  waves::Run open(test::best_processor(), scene(kWall, {"object.0.material=vacuum"}));
  walled.advance(1200);
  open.advance(1200);
  std::vector<double> echo = test::trace_of(walled);
  const std::vector<double> clean = test::trace_of(open);
  for (std::size_t i = 0; i < echo.size(); ++i) echo[i] -= clean[i];
  EXPECT_LT(test::largest(echo), 0.02 * test::largest(clean));
  EXPECT_LT(level(walled, 1), 0.003);
}

TEST_P(Walls, DraggedThroughAWaveLeaveNothingFrozen) {
  Scene moving = scene(kWall, {"object.0.center=[3, 0]", "object.0.size=[0.6, 1.5]"});
  waves::Run run(test::best_processor(), moving);
  run.advance(600);
  const double before = test::largest(run.visible_field());
  for (int frame = 0; frame < 60; ++frame) {
    moving.objects[0].shape.center.x -= 0.07;
    run.update(moving);
    run.advance(3);
  }
  EXPECT_GT(test::largest(run.visible_field()), before / 2) << "the field must carry on";
  moving.sources[0].signal.amplitude = 0;
  run.update(moving);
  run.advance(4000);
  EXPECT_LT(test::largest(run.visible_field()), 5e-3 * before);  // less than one shade of the picture
}

TEST_P(Walls, AThinPartOfAThickShapeLetsNothingThrough) {
  for (const char* objects : {"object=[{shape='polygon', material='metal', points=[[-0.3, -9], [-0.3, -1], [0.21, -1], "
                              "[0.5, 9], [0.51, 9], [0.22, -1], [2, -1], [2, -9]]}]",
                              "object=[{shape='rectangle', material='metal', center=[0, 0], size=[1, 40], angle=7}, "
                              "{shape='rectangle', material='background', center=[0.51, 0], size=[2, 40], angle=7}]"}) {
    waves::Run run(test::best_processor(), scene(kWall, {objects}));
    run.advance(700);
    EXPECT_GT(level(run, 0), 0.01);
    EXPECT_LT(level(run, 1), 1e-6) << objects;
  }
}

TEST(ThinWalls, GuideWavesAtTheirTrueSpeedWhereverTheirFacesLie) {
  // The cells' centres are at 0.275 and 0.325.
  for (const double face : {0.26, 0.275, 0.2749, 0.2751}) {
    for (const double thickness : {0.0125, 0.05}) {
      const Scene scene = test::scene_of(fmt::format(R"(
        domain = {{ size = [12, 1.5], cell = 0.05, polarization = "Hz" }}
        object = [{{ shape = "rectangle", center = [0, {0}], size = [40, {1}], material = "metal" }},
                  {{ shape = "rectangle", center = [0, -{0}], size = [40, {1}], material = "metal" }}]
        source = [{{ type = "point", center = [-5, 0], wavelength = 2 }}]
        monitor = [{{ type = "line", name = "m", from = [-3, 0], to = [5.5, 0] }}])",
                                                     face + thickness / 2, thickness));
      EXPECT_NEAR(cycle(finish(test::best_processor(), scene).readings.at(0).at(0)), 2, 0.004)
          << face << ", " << thickness;
    }
  }
}

}  // namespace

}  // namespace phasor::waves
