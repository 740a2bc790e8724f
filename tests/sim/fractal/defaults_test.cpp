#include <gtest/gtest.h>

#include <functional>

#include "sim/fractal/dynamics/power_map.h"
#include "sim/fractal/formula/critical_points.h"
#include "tests/support/fractals.h"
#include "tests/support/scenes.h"

// What a typed formula decides for itself.
namespace phasor::fractal {
namespace {

using Step = std::function<Complex(Complex z, Complex c)>;
using Start = std::function<Complex(Complex c)>;

// The share of pixels that escape or stay as plain complex arithmetic has it, with 20 times the limit. An orbit has
// escaped past 10¹⁸, or past 10¹⁵⁰ under an exponential.
double share_alike(const FractalScene& scene, const Step& step, const Start& start = {}) {
  constexpr picture::Size kSize{48, 32};
  const std::vector<std::int32_t> counts = test::counts_of(test::best_processor(), scene, kSize, Precision::full);
  const double far = std::max(1e18, scene.escape_radius);
  int alike = 0;
  int escaped = 0;
  for (int at = 0; at < std::ssize(counts); ++at) {
    const int row = at / kSize.width;
    const Complex pixel = to_complex(scene.center.rounded()) +
                          Complex(at % kSize.width - 23.5, 15.5 - row) * (scene.height.rounded() / kSize.height);
    const Complex c = scene.mandelbrot ? pixel : to_complex(scene.c.rounded());
    Complex z = scene.mandelbrot ? start(c) : pixel;
    for (int n = 0; n < 20 * scene.iterations && std::abs(z) <= far; ++n) z = step(z, c);
    alike += (std::abs(z) <= far) == (counts[at] == 0) ? 1 : 0;
    escaped += counts[at] > 0 ? 1 : 0;
  }
  EXPECT_GT(escaped, 0);
  EXPECT_LT(escaped, std::ssize(counts));
  return 1.0 * alike / static_cast<double>(counts.size());
}

TEST(FormulaDefaults, TheEscapeRadiusFollowsTheCoefficients) {
  EXPECT_GT(share_alike(test::fractal_of(
                            "kind = 'julia'\niterations = 100\nformula = '0.01z^2 + c'\nc = [-10, 20]\nheight = 300"),
                        [](Complex z, Complex c) { return 0.01 * z * z + c; }),
            0.99);
  EXPECT_GT(share_alike(
                test::fractal_of("kind = 'julia'\niterations = 100\nformula = 'z^2*(1 - z/200)/60 + c'\nheight = 400"),
                [](Complex z, Complex c) { return z * z * (1.0 - z / 200.0) / 60.0 + c; }),
            0.99);
  for (const char* formula : {"z^2 + c", "z^5 + c", "z^2 + c + 0.1/z^2", "(abs(re(z)) + i*abs(im(z)))^2 + c"})
    EXPECT_EQ(test::fractal_of(std::string("kind = 'mandelbrot'\nformula = '") + formula + "'").escape_radius, 31.62)
        << formula;
  EXPECT_EQ(test::fractal_of("kind = 'julia'\nformula = 'c*exp(z)'\nescape_radius = 50").escape_radius, 50);
}

TEST(FormulaDefaults, AnExponentialHasNoHalfPlaneThatEscapes) {
  const FractalScene scene = test::fractal_of(
      "kind = 'julia'\niterations = 100\nformula = 'c*exp(z)'\nc = [0.3, 0]\ncenter = [3, 0]\nheight = 6");
  EXPECT_GT(share_alike(scene, [](Complex z, Complex c) { return c * std::exp(z); }), 0.99);
  // Where Im z is near π, the next value is far to the left, and the one after that is next to 0.
  const std::vector<std::int32_t> counts = test::counts_of(test::best_processor(), scene, {240, 160}, Precision::full);
  EXPECT_EQ(std::count(counts.begin(), counts.begin() + 4800, 0), 4800);
  EXPECT_NEAR(1 - static_cast<double>(std::ranges::count(counts, 0)) / (240 * 160), 0.113, 0.03);  // by Re z > 700
  EXPECT_GT(
      share_alike(
          test::fractal_of(
              "kind = 'julia'\niterations = 100\nformula = 'c*sin(z)'\nc = [0.6, 0]\ncenter = [100, 0]\nheight = 8"),
          [](Complex z, Complex c) { return c * std::sin(z); }),
      0.99);
}

TEST(FormulaDefaults, AMapOfCFollowsACriticalPoint) {
  const auto expect_map = [](const std::string& keys, const Step& step, const Start& start) {
    EXPECT_GT(share_alike(test::fractal_of("kind = 'mandelbrot'\niterations = 200\n" + keys), step, start), 0.99)
        << keys;
  };
  expect_map(
      "formula = 'c*z*(1 - z)'\ncenter = [1, 0]\nheight = 4", [](Complex z, Complex c) { return c * z * (1.0 - z); },
      [](Complex) { return 0.5; });
  expect_map(
      "formula = 'z^2 + c + 0.1/z^2'", [](Complex z, Complex c) { return z * z + c + 0.1 / (z * z); },
      [](Complex) { return std::pow(0.1, 0.25); });
  expect_map(
      "formula = 'z^3 + c*z'\nheight = 5", [](Complex z, Complex c) { return z * z * z + c * z; },
      [](Complex c) { return std::sqrt(-c / 3.0); });
  expect_map(
      "formula = 'z^3 + c*z^2'\nheight = 6", [](Complex z, Complex c) { return z * z * (z + c); },
      [](Complex c) { return -2.0 * c / 3.0; });
  expect_map(
      "formula = 'z^2 + c/z^2'\nheight = 0.6", [](Complex z, Complex c) { return z * z + c / (z * z); },
      [](Complex c) { return std::pow(c, 0.25); });
}

TEST(FormulaDefaults, CriticalPointsAreWrittenPlainly) {
  using Starts = std::vector<std::string>;
  for (const auto& [formula, starts] :
       std::vector<std::pair<std::string, Starts>>{{"z^7 + c", {"0"}},
                                                   {"c*z*(1 - z)", {"0.5"}},
                                                   {"c*sin(z)", {"1.57079633", "-1.57079633"}},
                                                   {"z^3 - 3z + c", {"1", "-1"}},
                                                   {"z^2 + c*z", {"-0.5*c"}},
                                                   {"(z - 1000)^2 + c", {"1000"}},
                                                   {"c*z*exp(z)", {"-1"}},
                                                   {"c*exp(z)", {"0"}},
                                                   {"exp(z) + c", {"-40"}},
                                                   {"z - (z^3 + (c - 1)*z - c)/(3z^2 + c - 1)", {"0"}},
                                                   {"z - (z^3 - 1)/(3z^2)", {}},
                                                   {"conj(z)^2 + c", {}}})
    EXPECT_EQ(critical_starts(Formula(formula, {}), 4), starts) << formula;
}

TEST(FormulaDefaults, CriticalPointsMayBeTheRootsOfAQuadratic) {
  Formula cubic("z^3 + c*z^2 + z", {});
  const std::vector<std::string> starts = critical_starts(cubic, 4);
  ASSERT_EQ(starts.size(), 2U);
  const Complex c(2.3, -4.1);
  Complex sum;
  for (const std::string& start : starts) {
    cubic.start_at(start, {});
    const Complex z = to_complex(cubic.first(to_point(c)));
    EXPECT_LT(std::abs(3.0 * z * z + 2.0 * c * z + 1.0), 1e-6) << start;
    sum += z;
  }
  EXPECT_LT(std::abs(sum + 2.0 * c / 3.0), 1e-6);
}

TEST(FormulaDefaults, ATypedStartStands) {
  EXPECT_TRUE(test::fractal_of("kind = 'mandelbrot'\nformula = 'c*z*(1 - z)'\nstart = '0'")
                  .formula.value_or(Formula("z", {}))
                  .starts_at_zero());
}

// In the neck at −3/4, the count times the height above it tends to π.
TEST(FormulaDefaults, ALimitMayBeOverAMillion) {
  const FractalScene scene =
      test::fractal_of("kind = 'mandelbrot'\ncenter = ['-0.75', '0.000002']\nheight = '1e-8'\niterations = 2000000");
  EXPECT_NEAR(test::counts_of(test::best_processor(), scene, {1, 1}, careful_precision(scene, 1))[0], kPi / 2e-6, 10);
}

}  // namespace
}  // namespace phasor::fractal
