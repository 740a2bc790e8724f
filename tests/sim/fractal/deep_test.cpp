#include <fmt/format.h>

#include <numeric>
#include <random>
#include <set>

#include "app/io/scenes.h"
#include "tests/support/fractals.h"
#include "tests/support/scenes.h"

// Deep views against direct iteration in MPFR, which shares no code with the program's reference orbits.
namespace phasor::fractal {
namespace {

constexpr picture::Size kDeepSize{96, 54};

Real number(const std::string& text) { return Real::parse(text).value_or(0); }

int direct_count(const Scene& scene, int column, int row) {
  const double digits = std::ceil(-scene.height.log2() / std::log2(10));
  const int bits = static_cast<int>((2 * digits + 60) * std::log2(10)) + 1;
  const RealPoint point = scene.center.moved({column + 0.5 - kDeepSize.width / 2.0, kDeepSize.height / 2.0 - row - 0.5},
                                             scene.height / kDeepSize.height);
  const RealPoint c = scene.mandelbrot ? point : scene.c;
  Real x(0, bits);
  Real y(0, bits);
  Real xx(0, bits);
  Real yy(0, bits);
  if (!scene.mandelbrot) {
    x = point.x;
    y = point.y;
  }
  for (int n = 1; n <= scene.iterations; ++n) {
    mpfr_sqr(xx.get(), x.get(), MPFR_RNDN);
    mpfr_sqr(yy.get(), y.get(), MPFR_RNDN);
    mpfr_mul(y.get(), x.get(), y.get(), MPFR_RNDN);
    mpfr_mul_2ui(y.get(), y.get(), 1, MPFR_RNDN);
    mpfr_add(y.get(), y.get(), c.y.get(), MPFR_RNDN);
    mpfr_sub(x.get(), xx.get(), yy.get(), MPFR_RNDN);
    mpfr_add(x.get(), x.get(), c.x.get(), MPFR_RNDN);
    if (std::hypot(x.rounded(), y.rounded()) > scene.escape_radius) return n;
  }
  return 0;
}

// Returns the direct counts.
std::multiset<int> expect_direct_counts(const Scene& scene, int samples = 200) {
  const std::vector<std::int32_t> counts =
      test::counts_of(test::best_processor(), scene, kDeepSize, careful_precision(scene, kDeepSize.height));
  std::mt19937 random(5);
  std::multiset<int> direct;
  int right = 0;
  for (int i = 0; i < samples; ++i) {
    const auto at = static_cast<int>(random() % kDeepSize.pixels());
    right += *direct.insert(direct_count(scene, at % kDeepSize.width, at / kDeepSize.width)) == counts[at] ? 1 : 0;
  }
  const std::size_t distinct = std::set(direct.begin(), direct.end()).size();
  fmt::print("height {}: {} of {} pixels agree, with {} distinct counts\n", scene.height.with_digits(2), right, samples,
             distinct);
  EXPECT_GE(100 * right, 99 * samples);
  EXPECT_GE(distinct, 10U);
  return direct;
}

double share_alike(const std::vector<std::int32_t>& a, const std::vector<std::int32_t>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(), std::equal_to()) /
         static_cast<double>(a.size());
}

Real root(const Real& square) {
  Real result;
  mpfr_sqrt(result.get(), square.get(), MPFR_RNDN);
  return result;
}

RealPoint root(const RealPoint& z) {
  const Real size = root(z.x * z.x + z.y * z.y);
  return {root((size + z.x) / 2), root((size - z.x) / 2) * (z.y < 0 ? -1 : 1)};
}

// A view of this height that some iterations blow up to one of about `size` round `target`.
Scene preimage(const RealPoint& c, RealPoint target, Real size, const Real& height) {
  std::mt19937 random(3);
  int steps = 0;
  for (; size > height; ++steps) {
    const RealPoint z = root(RealPoint{target.x - c.x, target.y - c.y});
    target = random() % 2 == 0 ? z : RealPoint{z.x * -1, z.y * -1};
    size = size / (2 * length(target.rounded()));
  }
  return {.c = c, .center = target, .height = height, .iterations = steps + 1500, .escape_radius = 31.62};
}

class DeepZoom : public ::testing::TestWithParam<int> {
 protected:
  static Real height(double share = 1) { return number(fmt::format("1e-{:.0f}", GetParam() * share)); }
};

TEST_P(DeepZoom, APreimageOfZero) { expect_direct_counts(preimage({-0.8, 0.156}, {}, 0.5, height())); }

// 0 is on this dendrite. The view is squared there, and then has to grow all the way back.
TEST_P(DeepZoom, APreimageOfZeroThatArrivesThereWhileStillSmall) {
  Scene scene = preimage({0, 1}, {}, height(0.5), height());
  scene.iterations = automatic_iterations(scene.height);
  expect_direct_counts(scene);
}

TEST_P(DeepZoom, ZeroItself) {
  expect_direct_counts({.c = {0, 1}, .height = height(), .iterations = 20000, .escape_radius = 31.62});
}

TEST_P(DeepZoom, ACentreThatEscapesEarly) {
  const Scene scene = preimage({-0.8, 0.156}, {0.1, 1.3}, 4, height());
  const std::multiset<int> direct = expect_direct_counts(scene);
  const int central = direct_count(scene, kDeepSize.width / 2, kDeepSize.height / 2);
  EXPECT_GT(central, 0);
  EXPECT_GT(*direct.rbegin(), central + 100);
}

TEST_P(DeepZoom, ACWithAnInterior) {
  EXPECT_GT(expect_direct_counts(preimage({-0.122561, 0.744862}, {-0.276, 0.48}, 0.7, height())).count(0), 10U);
}

TEST_P(DeepZoom, TheMapOfC) {
  const Scene scene{.mandelbrot = true,
                    .center = RealPoint{0, 1}.moved({0.21, -0.13}, height()),
                    .height = height(),
                    .iterations = automatic_iterations(height()),
                    .escape_radius = 31.62};
  expect_direct_counts(scene);
}

INSTANTIATE_TEST_SUITE_P(, DeepZoom, ::testing::Values(20, 100, 1000),
                         [](const auto& each) { return fmt::format("To{}Digits", each.param); });

TEST(DeepGallery, EachViewHasTheDirectCounts) {
  for (const char* name : {"deep-minibrot", "deep-100", "deep-1000"}) {
    SCOPED_TRACE(name);
    expect_direct_counts(resolve(io::load_scene(name, {"iterations=20000"})).fractal()->scene, 100);
  }
}

TEST(DeepGallery, ZoomingPastDoublePrecisionMeetsNoBlocksAndNoWall) {
  for (int digits = 3; digits <= 19; ++digits) {
    const Scene scene = preimage({-0.122561, 0.744862}, {-0.276, 0.48}, 0.7, number(fmt::format("1e-{}", digits)));
    expect_direct_counts(scene);
    // The window's precision, which is the cheapest that does.
    const auto shown =
        test::counts_of(test::best_processor(), scene, kDeepSize, enough_precision(scene, kDeepSize.height));
    EXPECT_GT(share_alike(shown, test::counts_of(test::cpu(), scene, kDeepSize, Precision::perturbed)), 0.99) << digits;
  }
}

TEST(DeepGallery, ReferenceOrbitsThatAreKeptGiveTheCountsOfFreshOnes) {
  Scene scene = preimage({-0.8, 0.156}, {}, 0.5, number("1e-60"));
  Iterator kept(test::best_processor());
  const Buffer<std::int32_t> counts(test::best_processor(), kDeepSize.pixels());
  for (int step = 0; step < 12; ++step) {
    scene.center = scene.center.moved({0.1, -0.05}, scene.height);
    scene.height = scene.height * (step < 8 ? 0.5 : 30);
    Job job = make_job(scene, kDeepSize.width, kDeepSize.height);
    job.counts = counts.data();
    kept.start(scene, job, Precision::perturbed);
    kept.finish();
    EXPECT_GT(share_alike(counts.read(), test::counts_of(test::cpu(), scene, kDeepSize, Precision::perturbed)), 0.99)
        << step;
  }
}

}  // namespace
}  // namespace phasor::fractal
