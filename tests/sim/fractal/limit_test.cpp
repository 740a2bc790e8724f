#include <fmt/format.h>

#include <numeric>
#include <random>

#include "app/scene/files/scenes.h"
#include "sim/core/constants.h"
#include "tests/support/fractals.h"

// The limit on iterations rises until the picture is right, and what is called inside is inside.
namespace phasor::fractal {
namespace {

int escaped_in(const test::Fates& fates) {
  return static_cast<int>(std::ranges::count_if(fates.counts, std::identity()));
}

int settled_in(const test::Fates& fates) {
  return static_cast<int>(std::ranges::count_if(fates.cycles, &Cycle::period));
}

// In the neck at −3/4, the count times the height above it tends to π. The way out is a hundredth of this view wide.
TEST(RisingLimit, TheNeckIsNotAllBlack) {
  const FractalScene scene = test::fractal_of("kind = 'mandelbrot'\ncenter = ['-0.75', '0.0001']\nheight = '1e-6'");
  constexpr picture::Size kSize{41, 23};
  for (const Precision precision : {enough_precision(scene, kSize.height), Precision::full}) {
    const test::Fates fates = test::fates_of(scene, kSize, precision);
    EXPECT_EQ(fates.counts[kSize.pixels() / 2], 31419);
    EXPECT_EQ(escaped_in(fates), kSize.height);
    EXPECT_EQ(fates.undecided, 0);
    EXPECT_EQ(fates.cycles.front().period, 2);
    EXPECT_EQ(fates.cycles.back().period, 1);
  }
}

// Past the cusp at 1/4 it is π/√ε. The pixels outside the cauliflower leave at once, and then none does for long.
TEST(RisingLimit, ItCrossesALongGapInTheCounts) {
  for (const char* formula : {"z^2 + c", "z*(z - 1) + z + c"}) {
    const FractalScene scene =
        test::fractal_of(fmt::format("kind = 'julia'\nc = ['0.250000001', 0]\nformula = '{}'", formula));
    const test::Fates fates = test::fates_of(scene, {32, 18}, enough_precision(scene, 18));
    EXPECT_EQ(escaped_in(fates), 32 * 18) << formula;
    EXPECT_NEAR(fates.counts[8 * 32 + 16], kPi / std::sqrt(1e-9), 10) << formula;
  }
}

// Both reference orbits are still going when the limit rises, and the pixels are following the central one.
TEST(RisingLimit, PerturbedOrbitsCarryOnAlongLongerReferences) {
  constexpr picture::Size kSize{6, 4};
  const FractalScene scene =
      test::fractal_of("kind = 'julia'\nc = [-0.75, 0.0001]\ncenter = [-0.3, 0.02]\nheight = 0.02");
  const test::Fates fates = test::fates_of(scene, kSize, Precision::perturbed);
  EXPECT_GT(std::ranges::min(fates.counts), 4 * scene.iterations);
  for (int at = 0; at < 6 * 4; ++at) {
    if (fates.counts[at] < 100'000) {
      EXPECT_EQ(fates.counts[at], test::direct_count(scene, test::point_of(scene, kSize, at), 100'000));
    }
  }
}

TEST(RisingLimit, OrbitsThatNeverEndAreCountedAsUndecided) {
  for (const char* keys : {"c = ['-0.390540870218', '-0.586787907347']", "c = [0.25, 0]", "formula = 'z*(0.6 + 0.8i)'",
                           "c = [0.25, 0]\nheight = 1e-30\ncenter = [0.1, 0.1]\niterations = 50000"}) {
    const test::Fates fates = test::fates_of(test::fractal_of(fmt::format("kind = 'julia'\n{}", keys)), {16, 10});
    EXPECT_EQ(settled_in(fates), 0) << keys;
    EXPECT_GT(fates.undecided, 10) << keys;
    EXPECT_EQ(fates.undecided + escaped_in(fates), 16 * 10) << keys;
    EXPECT_LE(fates.limit, 100'000) << keys;
  }
}

TEST(RisingLimit, ATypedLimitStays) {
  const test::Fates fates =
      test::fates_of(test::fractal_of("kind = 'julia'\nc = [0.2501, 0]\niterations = 100"), {32, 18});
  EXPECT_EQ(fates.limit, 100);
  EXPECT_LE(std::ranges::max(fates.counts), 100);
  EXPECT_GT(fates.undecided, 100);
  EXPECT_EQ(fates.undecided + escaped_in(fates), 32 * 18);
}

TEST(Interior, ACopyOfTheSetHasTheCopysPeriods) {
  const FractalScene scene = resolve(io::load_built_in("deep-minibrot")).fractal()->scene;
  for (const Precision precision : {Precision::perturbed, Precision::perturbed_in_pairs}) {
    const test::Fates fates = test::fates_of(scene, {64, 36}, precision);
    EXPECT_LE(fates.undecided, 2);
    const auto cardioid = static_cast<double>(std::ranges::count(fates.cycles, 119, &Cycle::period));
    // The cardioid's area is 3π/8, and the largest bulb's π/16.
    EXPECT_NEAR(static_cast<double>(std::ranges::count(fates.cycles, 238, &Cycle::period)) / cardioid, 1.0 / 6, 0.05);
    for (const Cycle& cycle : fates.cycles) EXPECT_EQ(cycle.period % 119, 0);
  }
}

TEST(Interior, TheCardioidAndTheDiscHaveTheirClosedForms) {
  constexpr picture::Size kSize{150, 100};
  for (const char* formula : {"z^2 + c", "z*(z - 1) + z + c"}) {
    const FractalScene scene =
        test::fractal_of(fmt::format("kind = 'mandelbrot'\ncenter = [-0.6, 0]\nformula = '{}'", formula));
    const test::Fates fates = test::fates_of(scene, kSize);
    for (int at = 0; at < std::ssize(fates.cycles); ++at) {
      const Vec2 point = test::point_of(scene, kSize, at).rounded();
      const std::complex<double> c(point.x, point.y);
      const bool one = std::abs(1.0 - std::sqrt(1.0 - 4.0 * c)) < 1;
      const bool two = std::abs(c + 1.0) < 0.25;
      ASSERT_EQ(fates.cycles[at].period == 1, one) << formula << " at " << c;
      ASSERT_EQ(fates.cycles[at].period == 2, two) << formula << " at " << c;
    }
  }
}

// The pixel at the middle stays beside a cycle that repels for hundreds of iterations.
TEST(Interior, ACycleThatRepelsIsNoInterior) {
  for (const char* keys : {"kind = 'mandelbrot'\ncenter = ['1e-900', 1]\nheight = '1e-899'",
                           "kind = 'julia'\nc = [0, 1]\ncenter = ['1e-900', 0]\nheight = '1e-899'",
                           "kind = 'julia'\nformula = 'z^3 + c'\ncenter = ['1.000000000002', 0]\nheight = 1e-12"}) {
    const test::Fates fates = test::fates_of(test::fractal_of(keys), {15, 9});
    EXPECT_EQ(escaped_in(fates), 15 * 9) << keys;
  }
}

// A pool holds a little over two million.
TEST(RisingLimit, MorePixelsThanThePoolHoldsAreAllFollowed) {
  const test::Fates fates = test::fates_of(test::fractal_of("kind = 'julia'\nc = [-1, 0]\nheight = 0.2"), {1800, 1200});
  EXPECT_EQ(std::ranges::count(fates.cycles, 2, &Cycle::period), 1800 * 1200);
  EXPECT_EQ(fates.undecided, 0);
}

struct Place {
  const char* name;
  int least_count = 0;  // of any pixel that escapes
};

class DeepPlace : public ::testing::TestWithParam<Place> {};

// PHASOR_DEEP_SAMPLES sets how many black pixels are iterated in MPFR, and how many others. It also takes the black
// ones further.
TEST_P(DeepPlace, HasNoPixelsWronglyBlack) {
  constexpr picture::Size kSize{48, 28};
  const char* asked = std::getenv("PHASOR_DEEP_SAMPLES");  // NOLINT(concurrency-mt-unsafe)
  const int samples = asked ? std::stoi(asked) : 2;
  const FractalScene scene =
      resolve(io::load_scene(fmt::format(PHASOR_SOURCE "/tests/sim/fractal/places/{}.toml", GetParam().name)))
          .fractal()
          ->scene;
  const test::Fates fates = test::fates_of(scene, kSize);
  EXPECT_LE(fates.undecided, 2);

  std::vector<int> order(kSize.pixels());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937(7));
  int black = 0;
  int wrongly_black = 0;
  int coloured = 0;
  int close = 0;
  int same = 0;
  for (const int at : order) {
    const int count = fates.counts[at];
    EXPECT_TRUE(count == 0 || count >= GetParam().least_count);
    if ((count == 0 ? black : coloured) == samples) continue;
    const int direct =
        test::direct_count(scene, test::point_of(scene, kSize, at),
                           count > 0 ? 2 * count : std::min(2 * fates.limit, asked ? 20'000'000 : 500'000));
    ++(count == 0 ? black : coloured);
    wrongly_black += count == 0 && direct > 0 ? 1 : 0;
    close += count > 0 && std::abs(direct - count) < count / 50 ? 1 : 0;
    same += count > 0 && direct == count ? 1 : 0;
  }
  fmt::print("{}: height {}, limit {}, {} black and {} undecided; {} of {} wrongly black; {} of {} counts exact\n",
             GetParam().name, scene.height.with_digits(1), fates.limit, kSize.pixels() - escaped_in(fates),
             fates.undecided, wrongly_black, black, same, coloured);
  EXPECT_EQ(wrongly_black, 0);
  EXPECT_GE(close, coloured * 9 / 10);
  EXPECT_EQ(coloured, samples);
}

INSTANTIATE_TEST_SUITE_P(, DeepPlace,
                         ::testing::Values(Place{"seahorse"}, Place{"seahorse_copy"}, Place{"elephant"},
                                           Place{"triple_spiral"}, Place{"valley"}, Place{"valley_copy"},
                                           Place{"antenna", 500'000}, Place{"neck", 1'000'000},
                                           Place{"cusp", 1'000'000}, Place{"julia_dust", 4'000'000}),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace phasor::fractal
