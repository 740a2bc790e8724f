#include <set>

#include "app/scene/files/scenes.h"
#include "sim/fractal/fate.h"
#include "sim/fractal/travel.h"
#include "tests/support/fractals.h"
#include "tests/support/scenes.h"

namespace phasor::fractal {
namespace {

using FractalGpu = test::NeedsGpu;

constexpr picture::Size kShallowSize{131, 77};

FractalScene classic() { return {.c = {-0.8, 0.156}, .height = 3, .iterations = 203, .escape_radius = 31.62}; }

std::vector<std::int32_t> counts(Processor& processor, const FractalScene& scene, Precision precision,
                                 std::optional<bool> find_cycles = {}) {
  return test::counts_of(processor, scene, kShallowSize, precision, find_cycles);
}

// The definition, in more precision than the program has.
int defined_count(const FractalScene& scene, int i, int j) {
  using Wide = std::complex<long double>;
  const Wide point = Wide(scene.center.x.rounded(), scene.center.y.rounded()) +
                     static_cast<long double>(scene.height.rounded()) / kShallowSize.height *
                         Wide(i + 0.5 - kShallowSize.width / 2.0, kShallowSize.height / 2.0 - j - 0.5);
  const Wide c = scene.mandelbrot ? point : Wide(scene.c.x.rounded(), scene.c.y.rounded());
  Wide z = scene.mandelbrot ? 0 : point;
  for (int n = 1; n <= scene.iterations; ++n) {
    z = z * z + c;
    if (std::abs(z) > scene.escape_radius) return n;
  }
  return 0;
}

double share_right(const FractalScene& scene, Precision precision) {
  const std::vector<std::int32_t> found = counts(test::best_processor(), scene, precision);
  EXPECT_GE(std::set(found.begin(), found.end()).size(), 3U);
  int right = 0;
  for (int at = 0; at < std::ssize(found); ++at)
    right += found[at] == defined_count(scene, at % kShallowSize.width, at / kShallowSize.width) ? 1 : 0;
  return right / static_cast<double>(found.size());
}

TEST(Fractal, CountsFollowTheDefinition) {
  EXPECT_EQ(share_right(classic(), Precision::full), 1);
  EXPECT_GT(share_right(classic(), Precision::single), 0.98);
  EXPECT_GT(
      share_right({.mandelbrot = true, .center = {-0.6, 0.1}, .height = 2.5, .iterations = 300, .escape_radius = 2},
                  Precision::full),
      0.999);
}

TEST(Fractal, AnyIterationLimitIsExact) {
  for (const int iterations : {3, 15, 16, 17, 23, 24, 25, 32, 279, 280, 281, 300}) {
    FractalScene scene = classic();
    scene.iterations = iterations;
    EXPECT_EQ(share_right(scene, Precision::full), 1) << iterations;
  }
}

TEST(Fractal, AnOrbitThatLeavesASmallRadiusAndReturnsHasEscaped) {
  EXPECT_EQ(share_right({.c = {-1, 0.05}, .height = 3, .iterations = 64, .escape_radius = 1.1}, Precision::full), 1);
}

TEST(Fractal, PrecisionFollowsTheZoom) {
  for (const double height : {1.0, 1e-2, 3e-3, 1e-4, 1e-7, 1e-11}) {
    const FractalScene scene{
        .c = {0, 1}, .center = {0, 1}, .height = height, .iterations = 500, .escape_radius = 31.62};
    EXPECT_GT(share_right(scene, enough_precision(scene, kShallowSize.height)), 0.995) << height;
  }
}

TEST(Fractal, FindingCyclesChangesNoCount) {
  for (const FractalScene& scene :
       {FractalScene{.c = {-0.122561, 0.744862}, .iterations = 10000, .escape_radius = 31.62},
        FractalScene{.c = {0.2501, 0}, .iterations = 3000, .escape_radius = 2},
        FractalScene{.mandelbrot = true, .iterations = 3000, .escape_radius = 2}}) {
    for (const Precision precision : {Precision::single, Precision::full})
      EXPECT_EQ(counts(test::best_processor(), scene, precision, true),
                counts(test::best_processor(), scene, precision, false));
  }
}

TEST(Fate, TheSentenceAgreesWithWhatIsKnownOfFamousSets) {
  const auto says = [](int power, double x, double y, const std::string& words) {
    const std::string sentence = describe(fate_of_zero(power, {x, y}));
    EXPECT_NE(sentence.find(words), std::string::npos) << x << " + " << y << "i: " << sentence;
  };
  says(2, 0, 0, "connected: the orbit of 0 settles on an attracting fixed point");
  says(2, -1, 0, "attracting cycle of period 2");
  says(2, -0.122561, 0.744862, "attracting cycle of period 3");
  says(2, -1.754878, 0, "attracting cycle of period 3");
  says(2, -1.3107, 0, "attracting cycle of period 4");
  says(2, 0, 1, "repelling cycle of period 2");
  says(2, -2, 0, "repelling fixed point");
  says(2, 1, 0, "dust: the orbit of 0 escapes after 3 iterations");
  says(2, 0.25, 0, "undecided after 100000 iterations");
  says(2, -0.390540870218, -0.586787907347, "undecided");
  says(3, 0, 1, "attracting cycle of period 2");
  says(3, -1, 0, "dust");
  says(2, -0.7269, 0.1889, "dust");
  const FractalScene copy = resolve(io::load_built_in("deep-minibrot")).fractal()->julia();
  EXPECT_EQ(fate_of_zero(2, copy.c).period, 119);
}

TEST(Fate, AnOrbitStartsAtThePixelOrAtZero) {
  const Orbit julia = orbit_of({.c = {0, 1}, .escape_radius = 2}, {1, 0}, 10);
  EXPECT_EQ(julia.points, (std::vector<Vec2>{{1, 0}, {1, 1}, {0, 3}}));
  EXPECT_TRUE(julia.escaped);
  const Orbit map = orbit_of({.mandelbrot = true, .escape_radius = 2}, {-1, 0}, 3);
  EXPECT_EQ(map.points, (std::vector<Vec2>{{0, 0}, {-1, 0}, {0, 0}, {-1, 0}}));
  EXPECT_FALSE(map.escaped);
}

TEST(Travel, RoutesPassTheirLandmarks) {
  EXPECT_LT(length(Travel{}.at(0) - Vec2{0.25, 0}), 1e-12);
  EXPECT_LT(length(Travel{}.at(0.5) - Vec2{-0.75, 0}), 1e-12);
  EXPECT_NEAR(Travel{}.nearest_to({-0.125, 0.6495}), 1.0 / 3, 1e-3);
  const Travel drawn{.path = Travel::Path::drawn, .points = {{0, 0}, {1, 0}, {1, 3}}};
  EXPECT_EQ(drawn.at(0.25), (Vec2{1, 1}));
  EXPECT_EQ(drawn.at(1), (Vec2{0, 0}));
}

TEST_F(FractalGpu, EveryKernelAndTheCpuCountAlike) {
  for (const Precision precision : {Precision::single, Precision::full}) {
    const auto unrolled = counts(test::best_processor(), classic(), precision);
    EXPECT_EQ(unrolled, counts(test::cpu(), classic(), precision));
  }
  // So large that a thread has several pixels, and with a block's every orbit long enough to be packed.
  for (FractalScene scene : {classic(), FractalScene{.mandelbrot = true, .escape_radius = 2},
                             FractalScene{.c = {0.2501, 0}, .escape_radius = 2}}) {
    scene.iterations = 700;
    EXPECT_EQ(test::counts_of(test::best_processor(), scene, {1501, 777}, Precision::single),
              test::counts_of(test::cpu(), scene, {1501, 777}, Precision::single));
  }
  if constexpr (kCudaBuilt) {
    const Buffer<std::int32_t> plain(test::best_processor(), kShallowSize.pixels());
    Job job = make_job(classic(), kShallowSize.width, kShallowSize.height);
    job.counts = plain.data();
    iterate_with_a_block_per_pixel(test::best_processor(), job);
    EXPECT_EQ(plain.read(), counts(test::cpu(), classic(), Precision::single));
  }
}

}  // namespace
}  // namespace phasor::fractal
