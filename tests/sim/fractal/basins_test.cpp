#include <fmt/format.h>

#include <functional>
#include <set>

#include "sim/core/constants.h"
#include "sim/fractal/dynamics/power_map.h"
#include "tests/support/fractals.h"

// What becomes of each pixel, against plain complex arithmetic.
namespace phasor::fractal {
namespace {

using Step = std::function<Complex(Complex z, Complex c)>;

struct Case {
  const char* name;
  const char* keys;
  Step step;
  Complex start{};  // in a map of c
  double least = 0.99;
};

struct PlainFate {
  bool escapes = false;
  int period = 0;
  Complex last;
};

// An orbit that underflows to 0 stays there even if 0 repels.
bool attracts(const Step& step, Complex z, Complex c, int period) {
  Complex beside = z + 1e-7;
  for (int n = 0; n < period; ++n) beside = step(beside, c);
  return std::abs(beside - z) < 1e-7;
}

// An orbit has escaped past 10¹⁸, or past 10¹⁵⁰ under an exponential. It is looked at after each of many rounds.
PlainFate plain_fate(const Step& step, Complex z, Complex c, double radius, int iterations) {
  constexpr int kRound = 250;
  for (int done = 0; done < iterations; done += kRound) {
    for (int n = 0; n < kRound; ++n) {
      z = step(z, c);
      if (!(std::abs(z) <= radius)) return {true};
    }
    Complex later = z;
    int period = 0;
    for (int n = 1; n <= 100 && done % 1000 == 0; ++n) {
      later = step(later, c);
      if (period == 0 && std::abs(later - z) < 1e-9) period = n;
      if (std::abs(later - z) < 1e-13) return {false, attracts(step, z, c, period) ? period : 0, z};
    }
  }
  return {};
}

bool is_on_cycle(const Step& step, const PlainFate& fate, Complex c, Vec2 point) {
  Complex z = fate.last;
  for (int n = 0; n < fate.period; ++n, z = step(z, c)) {
    if (std::abs(z - to_complex(point)) < 1e-6) return true;
  }
  return false;
}

class Classes : public ::testing::TestWithParam<Case> {};

TEST_P(Classes, AreThoseOfPlainIteration) {
  constexpr picture::Size kSize{48, 32};
  const auto& [name, keys, step, start, least] = GetParam();
  const FractalScene scene = test::fractal_of(keys);
  const test::Fates fates = test::fates_of(scene, kSize);
  const Attractors attractors(scene, fates.cycles);
  int alike = 0;
  std::set<int> classes;
  for (int at = 0; at < std::ssize(fates.counts); ++at) {
    const Complex pixel = to_complex(test::point_of(scene, kSize, at).rounded());
    const Complex c = scene.mandelbrot ? pixel : to_complex(scene.c.rounded());
    const PlainFate plain = plain_fate(step, scene.mandelbrot ? start : pixel, c, std::max(1e18, scene.escape_radius),
                                       std::max(100'000, 20 * std::min(fates.limit, 100'000)));
    const int index = attractors.indices()[at];
    const Attractor found = index < 0 ? Attractor{} : attractors.all()[index];
    const bool same_cycle =
        found.period == plain.period && (index < 0 || scene.mandelbrot || is_on_cycle(step, plain, c, found.point));
    alike += plain.escapes == (fates.counts[at] > 0) && same_cycle ? 1 : 0;
    classes.insert(fates.counts[at] > 0 ? -2 : index);
  }
  fmt::print("{}: {} of {} pixels alike, in {} classes\n", name, alike, kSize.pixels(), classes.size());
  EXPECT_GE(alike, least * kSize.pixels());
  EXPECT_GE(classes.size(), 2U);
}

INSTANTIATE_TEST_SUITE_P(
    , Classes,
    ::testing::Values(
        Case{"Cubic", "kind = 'julia'\nformula = 'z^3 - 1.6z + c'\nc = [0.02, 0]",
             [](Complex z, Complex c) { return z * z * z - 1.6 * z + c; }},
        Case{"SmallLead", "kind = 'julia'\nformula = '0.01z^2 + c'\nc = [-100, 10]\nheight = 300",
             [](Complex z, Complex c) { return 0.01 * z * z + c; }},
        Case{"LogisticMap", "kind = 'mandelbrot'\nformula = 'c*z*(1 - z)'\ncenter = [1, 0]\nheight = 4",
             [](Complex z, Complex c) { return c * z * (1.0 - z); }, 0.5},
        Case{"QuinticMap", "kind = 'mandelbrot'\nformula = 'z^5 + c'\nheight = 2.4",
             [](Complex z, Complex c) { return z * z * z * z * z + c; }},
        Case{"Newton", "kind = 'julia'\nformula = 'z-(z^3-1)/(3z^2)'\niterations = 100",
             [](Complex z, Complex) { return z - (z * z * z - 1.0) / (3.0 * z * z); }},
        Case{"NewtonWithACycle", "kind = 'julia'\nformula = 'z - (z^3 - 2z + 2)/(3z^2 - 2)'\nheight = 1.5",
             [](Complex z, Complex) { return z - (z * z * z - 2.0 * z + 2.0) / (3.0 * z * z - 2.0); }},
        Case{"McMullenMap", "kind = 'mandelbrot'\nformula = 'z^2 + c + 0.001/z^2'\nheight = 2.5",
             [](Complex z, Complex c) { return z * z + c + 0.001 / (z * z); }, std::pow(0.001, 0.25)},
        Case{"Magnet", "kind = 'julia'\nformula = '((z^2 + c - 1)/(2z + c - 2))^2'\nc = [1.2, 1.1]\nheight = 8",
             [](Complex z, Complex c) { return std::pow((z * z + c - 1.0) / (2.0 * z + c - 2.0), 2); }},
        Case{"Exponential", "kind = 'julia'\nformula = 'c*exp(z)'\nc = [0.3, 0]\ncenter = [3, 0]\nheight = 6",
             [](Complex z, Complex c) { return c * std::exp(z); }},
        // A tenth of this view is chaotic, and there rounding decides whether an orbit overflows or underflows first.
        Case{"RickerMap", "kind = 'mandelbrot'\nformula = 'c*z*exp(z)'\ncenter = [4, 0]\nheight = 5",
             [](Complex z, Complex c) { return c * z * std::exp(z); }, -1, 0.98},
        Case{"Sine", "kind = 'julia'\nformula = 'c*sin(z)'\nc = [1.2, 0.1]\nheight = 5",
             [](Complex z, Complex c) { return c * std::sin(z); }},
        Case{"CosineMap", "kind = 'mandelbrot'\nformula = 'c*cos(z)'\nheight = 5",
             [](Complex z, Complex c) { return c * std::cos(z); }},
        Case{"NewtonForTheSine", "kind = 'julia'\nformula = 'z - tan(z)'\ncenter = [1.5, 0]\nheight = 1.5",
             [](Complex z, Complex) { return z - std::tan(z); }},
        Case{"Tricorn", "kind = 'julia'\nformula = 'conj(z)^2 + c'\nc = [-1.05, 0.05]",
             [](Complex z, Complex c) { return std::conj(z * z) + c; }}),
    [](const auto& each) { return std::string(each.param.name); });

TEST(Basins, NewtonsMethodFindsTheCubeRootsOfOne) {
  const FractalScene scene = test::fractal_of("kind = 'julia'\nformula = 'z-(z^3-1)/(3z^2)'\niterations = 100");
  const test::Fates fates = test::fates_of(scene, {60, 40});
  EXPECT_EQ(fates.undecided, 0);
  const Attractors attractors(scene, fates.cycles);
  ASSERT_EQ(attractors.all().size(), 3U);
  for (int i = 0; i < 3; ++i) EXPECT_LT(length(attractors.all()[i].point - direction(kTwoPi * i / 3)), 1e-14);
}

// With two roots, Cayley showed, each start goes to the nearer.
TEST(Basins, RootsAreFoundInTheirOrder) {
  constexpr picture::Size kSize{41, 31};
  const FractalScene scene = test::fractal_of("kind = 'julia'\nroots = ['1 + 0.43i', [0, 0]]");
  for (const Precision precision : {Precision::single, Precision::full}) {
    const Attractors attractors(scene, test::fates_of(scene, kSize, precision).cycles);
    for (int at = 0; at < kSize.width * kSize.height; ++at) {
      const Vec2 point = test::point_of(scene, kSize, at).rounded();
      ASSERT_EQ(attractors.indices()[at], length(point - Vec2{1, 0.43}) < length(point) ? 0 : 1) << at;
    }
  }
}

TEST(Basins, AMultipleRootIsOneAttractor) {
  for (const char* keys : {"formula = 'z - (z^3 - 3z + 2)/(3z^2 - 3)'", "roots = [1, 1, 1, -2]"}) {
    const FractalScene scene = test::fractal_of(fmt::format("kind = 'julia'\nheight = 5\n{}", keys));
    const test::Fates fates = test::fates_of(scene, {40, 30});
    const Attractors attractors(scene, fates.cycles);
    EXPECT_EQ(std::set(attractors.indices().begin(), attractors.indices().end()).size(), 2U) << keys;
    EXPECT_EQ(fates.undecided, 0) << keys;
  }
}

// Under z/2, a start at r takes log₂(r/ρ) steps to come within ρ of 0.
TEST(Basins, TheTimeToSettleIsSmooth) {
  constexpr int kPixels = 200;
  const FractalScene scene = test::fractal_of("kind = 'julia'\nformula = 'z/2'\ncenter = [3, 0]\nheight = 0.025");
  const Buffer<float> smooth(test::best_processor(), kPixels);
  const Buffer<Cycle> cycles(test::best_processor(), kPixels);
  Job job = make_job(scene, kPixels, 1);
  job.smooth = smooth.data();
  job.cycles = cycles.data();
  Iterator iterator(test::best_processor());
  iterator.start(scene, job, Precision::full);
  iterator.finish();
  for (int column = 0; const Cycle& cycle : cycles.read())
    ASSERT_NEAR(cycle.steps, std::log2(job.full.x_at(column++) * 256), 1e-4);
}

TEST(Sphere, ItsPolesAndEquatorAreWhereTheyBelong) {
  const auto seen_at = [](const Sphere& sphere, Vec2 place) {
    Vec2 z{NAN, NAN};
    sphere.globe(1).point_at(place.x, place.y, z.x, z.y);
    return z;
  };
  EXPECT_LT(length(seen_at({}, {}) - Vec2{1, 0}), 1e-6);
  EXPECT_GT(length(seen_at({.latitude = kPi / 2}, {})), 1e6);
  EXPECT_TRUE(std::isnan(seen_at({}, {0.5, 0}).x));
  // From below it looks like the plane, and is not mirrored.
  const Vec2 below = seen_at({kPi / 2, -kPi / 2}, {0.002, 0.001});
  EXPECT_LT(length(below - Vec2{0.002, 0.001} / 0.9), 1e-6);
  const Sphere turned{1, 0.4, 2};
  EXPECT_LT(length(turned.place_of(seen_at(turned, {0.3, -0.5})).value_or(Vec2{}) - Vec2{0.3, -0.5}), 1e-6);
  EXPECT_FALSE(Sphere().place_of({-1, 0}));
}

// Under z², the southern half stays and the northern escapes.
TEST(Sphere, TheUnitCircleIsItsEquator) {
  constexpr picture::Size kSize{50, 40};
  const test::Fates fates =
      test::fates_of(test::fractal_of("kind = 'julia'\n[sphere]\nlatitude = 0"), kSize, Precision::full);
  for (int at = 0; at < kSize.width * kSize.height; ++at) {
    const auto [row, column] = std::div(at, kSize.width);
    const bool on_it = std::hypot(column - 24.5, row - 19.5) < 18;
    ASSERT_EQ(fates.counts[at] > 0, on_it && row < 20) << at;
    ASSERT_EQ(fates.cycles[at].period, on_it && row >= 20 ? 1 : 0) << at;
  }
}

}  // namespace
}  // namespace phasor::fractal
