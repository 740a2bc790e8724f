#include <cstring>
#include <random>

#include "sim/waves/monitors/readings.h"
#include "sim/waves/solver/timeline.h"
#include "tests/support/random_scene.h"
#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

void expect_same_medium(const Medium& edited, const Medium& fresh) {
  const Grid& grid = fresh.grid();
  int differences = 0;
  for (int y = 0; y < grid.y.total; ++y) {
    for (int x = 0; x < grid.x.total; ++x) {
      const std::size_t at = grid.offset(x, y);
      const auto value = [&](const Medium::Plane& plane) {
        return plane.values.empty() ? plane.constant : plane.values[at];
      };
      // The planes after these hold the recipes' numbers, which depend on the order of the edits.
      for (int plane = 0; plane <= kCouplingPlane; ++plane)
        differences += value(edited.plane(plane)) != value(fresh.plane(plane)) ? 1 : 0;
      differences += edited.shades()[at] != fresh.shades()[at] ? 1 : 0;
    }
  }
  EXPECT_EQ(differences, 0);
  EXPECT_EQ(merge_sites(edited.sites(), {}, 0, {}), merge_sites(fresh.sites(), {}, 0, {}));
}

void edit_at_random(std::mt19937& random, Scene& scene, int id) {
  std::vector<Object>& objects = scene.objects;
  const auto any = [&] { return objects.begin() + static_cast<int>(random() % objects.size()); };
  Object fresh = test::random_object(random, scene.domain);
  fresh.id = id;
  const auto choice = objects.size() < 2 ? 0 : random() % 7;
  if (choice <= 1) objects.insert(objects.empty() ? objects.end() : any(), fresh);
  if (choice == 2) objects.erase(any());
  if (choice == 3) std::iter_swap(any(), any());
  if (choice == 4) any()->material = fresh.material;
  if (choice == 5) any()->shape = fresh.shape;
  for (Object& object : objects) {
    if (const auto* stroke = object.shape.as<BrushStroke>(); stroke && choice == 6) {
      std::vector<Vec2> points = stroke->points;
      points.push_back(fresh.shape.center);
      object.shape.kind = BrushStroke::along(points, stroke->width);
    } else if (choice == 6) {
      object.shape.center.x += 2.3;
    }
  }
}

TEST(Redrawing, AfterAnyEditsGivesWhatAFreshDrawingDoes) {
  std::mt19937 random(4);
  for (int round = 0; round < 20; ++round) {
    Scene scene = test::random_scene(random, 170);
    Medium medium((Grid(scene)));
    for (int edit = 0; edit < 10; ++edit) {
      SCOPED_TRACE(fmt::format("round {}, edit {}", round, edit));
      medium.draw(scene, test::cpu().threads());
      Medium fresh(medium.grid());
      fresh.draw(scene, test::cpu().threads());
      expect_same_medium(medium, fresh);
      edit_at_random(random, scene, 100 + edit);
    }
  }
}

TEST(Redrawing, LeavesSourcesAsAFreshRunHasThem) {
  std::mt19937 random(7);
  for (const char* inset : {"source.0.inset=0", "source.0.inset=30"}) {
    Scene scene = test::scene_of(R"(
      domain = { size = [200, 160], cell = 1 }
      object = [{ shape = "circle", center = [0, 0], radius = 9, material = { index = 1.5 } }]
      source = [{ type = "plane", angle = 20, wavelength = 20 }])",
                                 {inset});
    waves::Run run(test::cpu(), scene);
    for (int edit = 0; edit < 30; ++edit) {
      scene.objects[0].shape.center = test::random_object(random, scene.domain).shape.center;
      run.update(scene);
      ASSERT_TRUE(run.solver().sites() == waves::Run(test::cpu(), scene).solver().sites()) << edit;
    }
  }
}

TEST(Redrawing, TouchesOnlyTheCellsNearWhatChanged) {
  Scene scene = test::scene_of(R"(
    domain = { size = [2000, 1200], cell = 1 }
    object = [{ shape = "circle", center = [-700, 0], radius = 10, material = "metal" },
              { shape = "circle", center = [0, 0], radius = 500, material = { index = 1.5 } },
              { shape = "stroke", points = [[-900, -500], [900, -550]], width = 4, material = "metal" }])");
  Medium medium((Grid(scene)));
  const auto redrawn = [&] {
    const std::size_t before = medium.cells_drawn();
    medium.draw(scene, test::cpu().threads());
    return static_cast<double>(medium.cells_drawn() - before);
  };
  EXPECT_GT(redrawn(), 2000 * 1200);
  EXPECT_EQ(redrawn(), 0);
  scene.objects[1].shape.center.x += 2;
  EXPECT_LT(redrawn(), kTwoPi * 500 * 48) << "a band three blocks wide along the rim";
  scene.objects[2].shape.kind = BrushStroke::along({{-900, -500}, {900, -550}, {905, -545}}, 4);
  EXPECT_LE(redrawn(), 48 * 48) << "the end of the stroke";
  std::ranges::rotate(scene.objects, scene.objects.begin() + 1);
  EXPECT_LE(redrawn(), 64 * 64) << "the small circle, now in front";
  std::ranges::rotate(scene.objects, scene.objects.end() - 1);
  EXPECT_LE(redrawn(), 64 * 64) << "and behind again";
  scene.objects.erase(scene.objects.begin());
  EXPECT_LE(redrawn(), 64 * 64) << "and gone";
}

// Every number that a user could see, as its bits.
std::string everything_in(const Run& run) {
  std::string bytes;
  const auto add = [&](const auto& values) {
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof values[0]);
  };
  add(run.solver().save().fields);
  add(run.solver().save().sites);
  add(run.solver().save().bulk);
  for (const Curve& curve : read_monitors(run) | std::views::join) {
    for (const Column& column : curve.y) add(column.values);
  }
  const Buffer<picture::Pixel> pixels(run.processor(), 400);
  picture::paint_waves(run, {.range = 0.1, .show = picture::WaveView::Show::decibels}, {pixels.data(), {20, 20}});
  add(pixels.read());
  return bytes;
}

void go_to(Timeline& timeline, const Run& run, std::int64_t step) {
  timeline.approach(step);
  timeline.advance(step - run.step());
}

TEST(Rewinding, AndReplayingGivesTheSameBits) {
  std::mt19937 random(5);
  for (int round = 0; round < 16; ++round) {
    Scene scene = test::random_scene(random, 70);
    const Vec2 corner = scene.domain.size / 3;
    scene.monitors.push_back({.kind = EnergyMonitor(), .id = 20});
    scene.monitors.push_back(
        {.kind = FluxMonitor{corner * -1, corner, static_cast<FluxMonitor::Measure>(round % 3)}, .id = 21});
    if (round % 4 == 0) scene.monitors.push_back({.kind = FieldMonitor{{}, corner}, .id = 22});
    waves::Run run(test::best_processor(), scene);
    run.keep_averages(Averaging::plain);
    run.watch_settling(true);
    run.advance(90);
    edit_at_random(random, scene, 100);
    run.update(scene);
    const std::size_t budget = run.solver().state_bytes() * 20 + 30'000'000;
    Timeline timeline(run, budget);
    std::vector<std::pair<std::int64_t, std::string>> seen{{run.step(), everything_in(run)}};
    for (int stop = 0; stop < 8; ++stop) {
      timeline.advance(static_cast<std::int64_t>(1 + random() % 700));
      seen.emplace_back(run.step(), everything_in(run));
      EXPECT_LE(timeline.bytes(), budget);
    }
    EXPECT_EQ(timeline.earliest(), seen.front().first);
    EXPECT_EQ(timeline.latest(), seen.back().first);
    std::ranges::shuffle(seen, random);
    for (const auto& [step, bits] : seen) {
      go_to(timeline, run, step);
      EXPECT_TRUE(everything_in(run) == bits) << "round " << round << ", step " << step;
    }
  }
}

TEST(Rewinding, KeepsToItsBudgetAndStillReachesTheStart) {
  waves::Run run(test::best_processor(), test::scene_of(R"(
    domain = { size = [3, 2], cell = 0.05, boundary = "metal" }
    source = [{ type = "point", center = [0.3, 0.2], wavelength = 1 }])"));
  const std::size_t state = run.solver().state_bytes();
  Timeline timeline(run, 6 * state);
  timeline.advance(40000);
  EXPECT_LE(timeline.bytes(), 6 * state);
  timeline.approach(39999);
  EXPECT_GE(run.step(), 40000 / 2) << "the checkpoints must span the run";
  timeline.approach(0);
  EXPECT_EQ(run.step(), 0);
  EXPECT_FALSE(Timeline(run, state / 2).can_rewind());
}

}  // namespace
}  // namespace phasor::waves
