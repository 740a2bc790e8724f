#include <fmt/format.h>

#include <numeric>
#include <random>
#include <set>

#include "app/scene/files/scenes.h"
#include "tests/support/fractals.h"
#include "tests/support/scenes.h"

// Deep views against direct iteration, in doubles and in pairs of floats.
namespace phasor::fractal {
namespace {

constexpr picture::Size kDeepSize{96, 54};

Real number(const std::string& text) { return Real::parse(text).value_or(0); }

int direct_count(const FractalScene& scene, int column, int row) {
  return test::direct_count(scene, test::point_of(scene, kDeepSize, row * kDeepSize.width + column), scene.iterations);
}

// Returns the direct counts.
std::multiset<int> expect_direct_counts(const FractalScene& scene, int samples = 200) {
  const std::vector<std::int32_t> counts =
      test::counts_of(test::best_processor(), scene, kDeepSize, careful_precision(scene, kDeepSize.height));
  const std::vector<std::int32_t> in_pairs =
      test::counts_of(test::best_processor(), scene, kDeepSize, Precision::perturbed_in_pairs);
  std::mt19937 random(5);
  std::multiset<int> direct;
  int right = 0;
  int right_in_pairs = 0;
  for (int i = 0; i < samples; ++i) {
    const auto at = static_cast<int>(random() % kDeepSize.pixels());
    const int count = *direct.insert(direct_count(scene, at % kDeepSize.width, at / kDeepSize.width));
    right += count == counts[at] ? 1 : 0;
    right_in_pairs += count == in_pairs[at] ? 1 : 0;
  }
  const std::size_t distinct = std::set(direct.begin(), direct.end()).size();
  fmt::print("height {}: {} of {} pixels agree, and {} in pairs, with {} distinct counts\n",
             scene.height.with_digits(2), right, samples, right_in_pairs, distinct);
  EXPECT_GE(100 * right, 99 * samples);
  EXPECT_GE(100 * right_in_pairs, 99 * samples);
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
FractalScene preimage(const RealPoint& c, RealPoint target, Real size, const Real& height) {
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
  FractalScene scene = preimage({0, 1}, {}, height(0.5), height());
  scene.iterations = first_limit(scene.height);
  expect_direct_counts(scene);
}

TEST_P(DeepZoom, ZeroItself) {
  expect_direct_counts({.c = {0, 1}, .height = height(), .iterations = 20000, .escape_radius = 31.62});
}

TEST_P(DeepZoom, ACentreThatEscapesEarly) {
  const FractalScene scene = preimage({-0.8, 0.156}, {0.1, 1.3}, 4, height());
  const std::multiset<int> direct = expect_direct_counts(scene);
  const int central = direct_count(scene, kDeepSize.width / 2, kDeepSize.height / 2);
  EXPECT_GT(central, 0);
  EXPECT_GT(*direct.rbegin(), central + 100);
}

TEST_P(DeepZoom, ACWithAnInterior) {
  EXPECT_GT(expect_direct_counts(preimage({-0.122561, 0.744862}, {-0.276, 0.48}, 0.7, height())).count(0), 10U);
}

TEST_P(DeepZoom, TheMapOfC) {
  const FractalScene scene{.mandelbrot = true,
                           .center = RealPoint{0, 1}.moved({0.21, -0.13}, height()),
                           .height = height(),
                           .iterations = first_limit(height()),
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
    const FractalScene scene =
        preimage({-0.122561, 0.744862}, {-0.276, 0.48}, 0.7, number(fmt::format("1e-{}", digits)));
    expect_direct_counts(scene);
    // The window's precision, which is the cheapest that does.
    const auto shown =
        test::counts_of(test::best_processor(), scene, kDeepSize, enough_precision(scene, kDeepSize.height));
    EXPECT_GT(share_alike(shown, test::counts_of(test::cpu(), scene, kDeepSize, Precision::perturbed)), 0.99) << digits;
  }
}

TEST(DeepGallery, ReferenceOrbitsThatAreKeptGiveTheCountsOfFreshOnes) {
  FractalScene scene = preimage({-0.8, 0.156}, {}, 0.5, number("1e-60"));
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
