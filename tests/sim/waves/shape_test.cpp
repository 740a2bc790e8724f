#include <random>

#include "sim/waves/monitors/readings.h"
#include "sim/waves/theory/checks/curve_measures.h"
#include "tests/support/random_scene.h"
#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

Shape shape_of(const std::string& keys) {
  return test::scene_of("domain = { size = [10, 10] }\nobject = [{ material = 'glass', " + keys + " }]")
      .objects.at(0)
      .shape;
}

double area_of(const Shape& shape) {
  constexpr int kPoints = 200000;
  int inside = 0;
  for (int i = 0; i < kPoints; ++i) inside += shape.distance((scattered_point(i) - Vec2{0.5, 0.5}) * 10) < 0 ? 1 : 0;
  return 100.0 * inside / kPoints;
}

TEST(Shapes, HaveTheirAreas) {
  const std::string lattice =
      "shape = 'lattice', center = [0, 0], size = [5, 3], spacing = 1, radius = 0.3, angle = 20";
  EXPECT_NEAR(area_of(shape_of(lattice)), 15 * kPi * 0.09, 0.03);
  EXPECT_NEAR(area_of(shape_of(lattice + ", pattern = 'hexagonal'")), 14 * kPi * 0.09, 0.03);
  EXPECT_NEAR(area_of(shape_of("shape = 'stroke', points = [[-3, 0], [0, 0], [3, 0]], width = 1")), 6 + kPi / 4, 0.03);
  EXPECT_NEAR(area_of(shape_of("shape = 'stroke', points = [[1, 1]], width = 2")), kPi, 0.03);
  const std::string wall = "shape = 'slits', center = [0, 0], size = [1, 8], count = 3, width = 1, spacing = 2";
  EXPECT_NEAR(area_of(shape_of(wall)), 5, 0.03);
  EXPECT_NEAR(area_of(shape_of(wall + ", covered = [1, 2]")), 7, 0.03);
  EXPECT_LT(shape_of(wall + ", covered = 1").distance({0, -2}), 0) << "they count from the bottom";
}

// The sampler skips what a distance says is far away, so one that overstates would lose an edge.
TEST(Shapes, DistancesNeverOverstateAndBoundsHoldAll) {
  std::mt19937 random(6);
  std::uniform_real_distribution<double> place(-80, 80);
  for (int round = 0; round < 300; ++round) {
    const Shape shape = test::random_object(random, {100, 100}).shape;
    const Bounds box = shape.bounds().grown(1e-6);
    for (int i = 0; i < 300; ++i) {
      const Vec2 a{place(random), place(random)};
      const Vec2 b = a + Vec2{place(random), place(random)} / 20;
      ASSERT_LE(std::abs(shape.distance(a) - shape.distance(b)), length(a - b) + 1e-6) << "kind " << shape.kind.index();
      ASSERT_TRUE(shape.distance(a) > 0 || box.contains(a)) << "kind " << shape.kind.index();
    }
  }
}

// A star, a slanted comb, a scribble, a maze on whole numbers, and a flat line.
std::vector<std::vector<Vec2>> crowded_lines() {
  std::mt19937 random(8);
  std::uniform_real_distribution<double> place(-8, 8);
  std::vector<std::vector<Vec2>> lines(5);
  for (int i = 0; i < 300; ++i) {
    lines[0].push_back(direction(kTwoPi * i / 300) * (i % 2 == 0 ? 2 : 9));
    lines[1].push_back(rotated({i / 30.0 - 5, i % 4 < 2 ? -6.0 : 6.0}, direction(0.7)));
    lines[2].push_back({place(random), place(random)});
    const Vec2 last = i > 0 ? lines[3].back() : Vec2{};
    lines[3].push_back(i % 2 == 0 ? Vec2{std::round(place(random)), last.y} : Vec2{last.x, std::round(place(random))});
    lines[4].push_back({place(random), 1});
  }
  return lines;
}

TEST(Shapes, ManyCornersGiveTheDistanceThatEachEdgeInTurnWould) {
  for (const std::vector<Vec2>& line : crowded_lines()) {
    const Polygon polygon = Polygon::through(line);
    const BrushStroke stroke = BrushStroke::along(line, 0.5);
    const Polygon plain{line};
    ASSERT_TRUE(polygon.figure);
    for (int i = 0; i < 3000; ++i) {
      Vec2 point = (scattered_point(i) - Vec2{0.5, 0.5}) * 20;
      if (i % 3 == 0) point = {std::round(2 * point.x) / 2, std::round(2 * point.y) / 2};
      ASSERT_NEAR(polygon.distance(point), plain.distance(point), 1e-12) << point.x << ", " << point.y;
      double nearest = HUGE_VAL;
      for (std::size_t n = 1; n < line.size(); ++n)
        nearest = std::min(nearest, distance_to_segment(point, line[n - 1], line[n]));
      ASSERT_NEAR(stroke.distance(point), nearest - 0.25, 1e-12);
    }
  }
}

TEST(Shapes, AParabolicMirrorFocusesAtItsFocus) {
  const Scene scene = test::scene_of(R"(
    domain = { size = [12, 20], cell = 0.05 }
    object = [{ shape = "parabola", center = [5, 0], focal_length = 4, height = 16, thickness = 0.2, angle = 180, material = "metal" }]
    source = [{ type = "plane", wavelength = 1 }]
    monitor = [{ type = "screen", name = "axis", from = [-3, 0], to = [4, 0] }])");
  waves::Run run(test::best_processor(), scene);
  test::run_for(run, 45 / kLightSpeed);
  // The incoming wave ripples the focus, with crests half a wavelength apart.
  EXPECT_NEAR(summit(read_monitors(run)[0][0], -3, 4), 1, 0.25);
}

}  // namespace
}  // namespace phasor::waves
