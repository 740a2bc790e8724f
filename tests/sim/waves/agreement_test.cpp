#include <cstring>

#include "sim/waves/solver/cpu/rows.h"
#include "sim/waves/solver/gpu_regions.h"
#include "tests/support/random_scene.h"
#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

using Gpu = test::NeedsGpu;

// Noise reaches every region at once, where a wave would take thousands of steps.
void add_noise(waves::Run& run, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<float> field(run.grid().plane_size());
  const Rect visible = run.grid().visible();
  for (int y = visible.y0; y < visible.y1; ++y) {
    for (int x = visible.x0; x < visible.x1; ++x)
      field[run.grid().offset(x, y)] = std::uniform_real_distribution<float>(-1, 1)(random);
  }
  run.solver().write_field(kCentre, field);
}

void advance_in_pieces(waves::Run& run, int steps, std::mt19937& random) {
  while (steps > 0) {
    const int piece = std::min(steps, std::uniform_int_distribution<int>(1, 45)(random));
    run.advance(piece);
    steps -= piece;
  }
}

double largest_difference(const waves::Run& a, const waves::Run& b) {
  std::vector<float> differences;
  for (const Component component : kComponents) {
    const std::vector<float> first = a.solver().read_field(component);
    const std::vector<float> second = b.solver().read_field(component);
    for (int y = 0; y < a.grid().y.total; ++y) {
      for (int x = 0; x < a.grid().x.total; ++x)
        differences.push_back(first[a.grid().offset(x, y)] - second[a.grid().offset(x, y)]);
    }
  }
  return test::largest(differences);
}

bool same_bits(const std::vector<float>& a, const std::vector<float>& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

// Without the padding at the end of each row, which a solver may use as it likes.
std::vector<float> cells_of(const waves::Run& run) {
  std::vector<float> cells;
  for (const Component component : kComponents) {
    const std::vector<float> field = run.solver().read_field(component);
    for (int y = 0; y < run.grid().y.total; ++y)
      std::copy_n(&field[run.grid().offset(0, y)], run.grid().x.total, std::back_inserter(cells));
  }
  return cells;
}

void expect_same_bits(const waves::Run& a, const waves::Run& b, bool with_padding = true) {
  EXPECT_TRUE(with_padding ? same_bits(a.solver().save().fields, b.solver().save().fields)
                           : same_bits(cells_of(a), cells_of(b)))
      << "they differ by " << largest_difference(a, b);
  EXPECT_TRUE(same_bits(a.solver().save().sites, b.solver().save().sites));
  EXPECT_TRUE(same_bits(a.solver().save().bulk, b.solver().save().bulk));
  for (const Monitor& probe : a.scene().monitors)
    EXPECT_EQ(a.instruments().probe(probe.id).samples(), b.instruments().probe(probe.id).samples());
}

TEST(Agreement, CpuSolversGiveTheTextbookBits) {
  const std::shared_ptr<Processor> one_thread = choose_backend(Backend::cpu, 1).processor;
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Scene scene = test::random_scene(random, 150);
    if (seed % 10 == 0) scene.domain.size.x = 2100 + seed;  // wider than one tile
    const int steps = std::uniform_int_distribution<int>(1, 70)(random);
    const FlushDenormals flush;  // as the others do in each of their threads
    waves::Run textbook(*one_thread, scene, {.method = Method::textbook});
    add_noise(textbook, seed);
    textbook.advance(steps);
    for (const Method method : {Method::blocked, Method::vector_loop}) {
      waves::Run run(test::cpu(), scene, {.method = method});
      add_noise(run, seed);
      advance_in_pieces(run, steps, random);
      expect_same_bits(run, textbook, false);
    }
  }
}

TEST(Agreement, SteppingAndPlayingGiveTheSameBits) {
  for (unsigned seed = 100; seed < 112; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Scene scene = test::random_scene(random, 200);
    waves::Run stepped(test::best_processor(), scene);
    waves::Run played(test::best_processor(), scene);
    for (int step = 0; step < 100; ++step) stepped.advance(1);
    played.advance(100);
    expect_same_bits(stepped, played);
    played.restart();
    played.advance(100);
    expect_same_bits(stepped, played);
  }
}

TEST(Agreement, AnEditedRunHasTheMaterialsOfAFreshOne) {
  int compared = 0;
  for (unsigned seed = 200; seed < 240; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Scene scene = test::random_scene(random, 200);
    Scene earlier = scene;
    for (Object& object : earlier.objects) {
      const int id = object.id;
      object = test::random_object(random, scene.domain);
      object.id = id;
    }
    if (seed % 2 == 0 && !scene.objects.empty()) {
      earlier.objects = scene.objects;
      earlier.objects[0].shape.center.x += 3.3;
    }
    // A lossy rod, even out of sight, gives both the shorter time step of a fitted mesh.
    for (Scene* each : {&scene, &earlier}) {
      each->objects.push_back({.shape = {Circle{1}, {1e4, 0}}, .material = {.conductivity = 1}, .id = 99});
    }
    waves::Run fresh(test::best_processor(), scene);
    waves::Run edited(test::best_processor(), earlier);
    if (!edited.fits(scene)) continue;  // some media need a grid of their own
    ++compared;
    edited.update(scene);
    EXPECT_TRUE(edited.solver().sites() == fresh.solver().sites());
    for (waves::Run* run : {&fresh, &edited}) {
      add_noise(*run, seed);
      run->advance(20);
    }
    expect_same_bits(fresh, edited);
  }
  EXPECT_GE(compared, 30);
}

TEST(Agreement, GpuRegionsOwnEveryCellOnce) {
  for (unsigned seed = 300; seed < 320; ++seed) {
    std::mt19937 random(seed);
    const waves::Run run(test::cpu(), test::random_scene(random, 600));
    const Regions regions =
        sort_into_regions(run.solver().view(), run.medium(), run.solver().sites(), 100, test::cpu().threads());
    const Rect all = run.grid().all();
    std::vector<int> owners(static_cast<std::size_t>(all.x1) * all.y1);
    const auto own = [&](Rect cells) {
      for (int y = cells.y0; y < cells.y1; ++y) {
        for (int x = cells.x0; x < cells.x1; ++x) ++owners.at(y * all.x1 + x);
      }
    };
    for (const Strip& strip : regions.strips) own(strip.owned);
    for (const GpuTile& tile : regions.tiles) own(tile.owned);
    EXPECT_EQ(std::ranges::count(owners, 1), std::ssize(owners)) << seed;
  }
}

TEST_F(Gpu, BlockedKernelsGiveTheTextbookBits) {
  for (unsigned seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Scene scene = test::random_scene(random, seed % 4 == 0 ? 1100 : 400);
    const int steps = std::uniform_int_distribution<int>(1, 300)(random);
    waves::Run textbook(test::best_processor(), scene, {.method = Method::textbook});
    waves::Run blocked(test::best_processor(), scene);
    add_noise(textbook, seed);
    add_noise(blocked, seed);
    textbook.advance(steps);
    advance_in_pieces(blocked, steps, random);
    expect_same_bits(blocked, textbook);
  }
}

TEST_F(Gpu, AgreesWithTheCpuOverTenThousandSteps) {
  double worst = 0;
  for (unsigned seed = 400; seed < 416; ++seed) {
    std::mt19937 random(seed);
    const Scene scene = test::random_scene(random, 250);
    waves::Run gpu(test::best_processor(), scene);
    waves::Run cpu(test::cpu(), scene);
    double reached = 1e-30;
    for (const int steps : {40, 60, 900, 3000, 6000}) {
      gpu.advance(steps);
      cpu.advance(steps);
      reached = std::max(reached, test::largest(gpu.solver().read_field(kCentre)));
      worst = test::worse(worst, largest_difference(gpu, cpu) / reached);
    }
  }
  test::expect_within("CPU against GPU, 10,000 steps", worst, 1e-5, "of the peak");
}

}  // namespace
}  // namespace phasor::waves
