#include <fmt/format.h>

#include <cstring>
#include <functional>

#include "sim/waves/solver/cpu/rows.h"
#include "sim/waves/solver/gpu_plan.h"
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

struct RegionOutline {
  Rect owned;
  Neighbours neighbours;
  int parts;  // a bit for the real part, and one for the imaginary
};

std::vector<RegionOutline> outlines_of(const Regions& regions) {
  std::vector<RegionOutline> all;
  for (const Strip& strip : regions.strips) all.push_back({strip.owned, strip.neighbours, 1 << strip.part});
  for (const GpuTile& tile : regions.tiles)
    all.push_back({tile.owned, tile.neighbours, tile.kind == GpuTile::Kind::seam ? 3 : 1 << tile.part});
  return all;
}

void each_cell(Rect cells, const Pass& pass, const std::function<void(int)>& visit) {
  for (int y = cells.y0; y < cells.y1; ++y) {
    for (int x = cells.x0; x < cells.x1; ++x) {
      if (pass.x.resolve(x) >= 0 && pass.y.resolve(y) >= 0) visit(pass.offset(pass.x.resolve(x), pass.y.resolve(y)));
    }
  }
}

// A region that did not wait for the owner of some of its halo would race with it.
void expect_one_owner_and_all_neighbours(const waves::Run& run, const Regions& regions, int part) {
  const Pass& pass = run.solver().view();
  const std::vector<RegionOutline> all = outlines_of(regions);
  std::vector<int> owners(run.grid().plane_size(), -1);
  int owned = 0;
  for (int i = 0; i < std::ssize(all); ++i) {
    if ((all[i].parts >> part & 1) != 0)
      each_cell(all[i].owned, pass, [&](int at) { owned += std::exchange(owners[at], i) < 0 ? 1 : -1; });
  }
  ASSERT_EQ(owned, pass.x.total * pass.y.total);
  for (const RegionOutline& region : all) {
    std::vector<char> awaited(all.size());
    for (int i = region.neighbours.begin; i < region.neighbours.end; ++i) awaited[regions.neighbours[i]] = 1;
    int missed = 0;
    each_cell(region.owned.grown(kGpuSteps), pass, [&](int at) { missed += 1 - awaited[owners[at]]; });
    ASSERT_EQ(missed, 0);
  }
}

TEST(Agreement, GpuRegionsOwnEveryCellOnceAndAllRunAtOnce) {
  for (unsigned seed = 300; seed < 330; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const waves::Run run(test::cpu(), test::random_scene(random, 500));
    const int multiprocessors = seed % 3 == 0 ? 2 : 100;
    const Regions regions = sort_into_regions(run.solver().view(), run.medium(), run.solver().sites(), multiprocessors,
                                              test::cpu().threads());
    EXPECT_LE(regions.tile_blocks + std::ssize(regions.warp_starts) / kBlockWarps, multiprocessors);
    EXPECT_EQ(regions.tile_blocks > 0, !regions.tiles.empty());
    for (int part = 0; part < (run.grid().is_complex() ? 2 : 1); ++part)
      expect_one_owner_and_all_neighbours(run, regions, part);
  }
}

TEST_F(Gpu, BlockedKernelsGiveTheTextbookBits) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Scene scene = test::random_scene(random, seed % 4 == 0 ? 1100 : 400);
    const int steps = std::uniform_int_distribution<int>(1, 300)(random);
    waves::Run textbook(test::best_processor(), scene, {.method = Method::textbook});
    waves::Run blocked(test::best_processor(), scene);
    add_noise(textbook, seed);
    add_noise(blocked, seed);
    textbook.advance(steps);
    seed % 3 == 0 ? blocked.advance(steps) : advance_in_pieces(blocked, steps, random);
    expect_same_bits(blocked, textbook);
  }
}

TEST_F(Gpu, EveryLoopGivesTheTextbookBits) {
  std::vector<bool> used(kStripLoops.size());
  for (const char* polarization : {"Ez", "Hz"}) {
    for (const std::string material :
         {"'vacuum'", "{conductivity=1e-4}", "{conductivity=1e-8}", "{drude={frequency=1e7}}", "{lorentz=[L]}",
          "{lorentz=[L], drude={frequency=1e7}}", "{lorentz=[L, M]}", "{lorentz=[L, M], drude={frequency=1e7}}",
          "{lorentz=[L, M, N]}", "{drude={frequency=1e7}, mu_drude={frequency=1e7}}", "{epsilon=2, chi2=0.001}",
          "{epsilon=2, chi3=0.01}", "{gain={frequency=1e7, width=2e6, strength=0.01, saturation=1}}",
          "{epsilon=2, modulation='1 + 0.1 * sin(t / 100 ns)'}"}) {
      SCOPED_TRACE(polarization + material);
      std::string text = R"(domain = { size = [500, 400], cell = 1, polarization = ')" + std::string(polarization) +
                         "', background = " + material + R"( }
        object = [{ shape = "circle", center = [90, 0], radius = 60, material = { index = 2 } }]
        source = [{ type = "point", center = [-90, 0], wavelength = 30 }])";
      for (const char name : {'L', 'M', 'N'}) {
        if (const std::size_t at = text.find(name); at != std::string::npos)
          text.replace(at, 1, fmt::format("{{strength=0.5, frequency={}e7, damping=1e6}}", name - 'J'));
      }
      waves::Run textbook(test::best_processor(), test::scene_of(text), {.method = Method::textbook});
      waves::Run blocked(test::best_processor(), textbook.scene());
      for (waves::Run* run : {&textbook, &blocked}) {
        add_noise(*run, 1);
        run->advance(109);
      }
      expect_same_bits(blocked, textbook);
      const Solver& solver = blocked.solver();
      for (const Strip& strip :
           sort_into_regions(solver.view(), blocked.medium(), solver.sites(), 100, test::cpu().threads()).strips)
        used[strip.loop] = true;
    }
  }
  EXPECT_EQ(std::ranges::find(used, false) - used.begin(), std::ssize(used));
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
