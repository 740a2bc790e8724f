#include <fmt/format.h>
#include <gtest/gtest.h>

#include "sim/fractal/dynamics/cycles.h"
#include "sim/fractal/dynamics/inverse.h"
#include "sim/fractal/dynamics/landmarks.h"
#include "sim/fractal/dynamics/power_map.h"
#include "sim/fractal/dynamics/rays.h"
#include "tests/support/scenes.h"

namespace phasor::fractal {
namespace {

Complex landing(const FractalScene& scene, std::int64_t top, std::int64_t bottom) {
  return to_complex(trace_ray(scene, Angle::of(top, bottom)).lands.value_or(Vec2{NAN, NAN}));
}

// Where the fixed point's multiplier is that share of a turn.
Complex on_cardioid(double turns) {
  const Complex half = std::polar(0.5, kTwoPi * turns);
  return half - half * half;
}

TEST(Rays, LandOnTheMapWhereTheClosedFormsSay) {
  const FractalScene map{.mandelbrot = true};
  const Complex quarter_round_two = -1.0 + std::polar(0.25, kTwoPi / 3);
  double worst = 0;
  for (const auto& [top, bottom, exact] : std::vector<std::tuple<int, int, Complex>>{{1, 3, -0.75},
                                                                                     {1, 7, on_cardioid(1.0 / 3)},
                                                                                     {2, 7, on_cardioid(1.0 / 3)},
                                                                                     {1, 2, -2},
                                                                                     {0, 1, 0.25},
                                                                                     {3, 7, -1.75},
                                                                                     {2, 5, -1.25},
                                                                                     {1, 6, {0, 1}},
                                                                                     {1, 15, on_cardioid(0.25)},
                                                                                     {9, 31, on_cardioid(0.4)},
                                                                                     {22, 63, quarter_round_two},
                                                                                     {1, 1023, on_cardioid(0.1)}}) {
    const double error = std::abs(landing(map, top, bottom) - exact);
    EXPECT_LT(error, 1e-12) << top << "/" << bottom;
    worst = test::worse(worst, error);
  }
  test::expect_within("Twelve rays of the Mandelbrot set: where they land", worst, 1e-12, "");
}

// Lavaurs: the rays of one period land in pairs.
TEST(Rays, OfEachPeriodLandInPairs) {
  std::vector<Complex> points;
  for (int top = 1; top < 63; ++top) points.push_back(landing({.mandelbrot = true}, top, 63));
  for (const Complex point : points)
    EXPECT_EQ(std::ranges::count_if(points, [&](Complex other) { return std::abs(other - point) < 1e-10; }), 2)
        << point;
}

TEST(Rays, LandOnAJuliaSetsOwnPoints) {
  const Complex c(-0.122561, 0.744862);
  const FractalScene rabbit{.c = {c.real(), c.imag()}};
  const Complex root = std::sqrt(0.25 - c);
  for (const int top : {1, 2, 4}) EXPECT_LT(std::abs(landing(rabbit, top, 7) - (0.5 - root)), 1e-12);
  EXPECT_LT(std::abs(landing(rabbit, 1, 2) + (0.5 + root)), 1e-12);
  EXPECT_LT(std::abs(landing({.c = {-0.75, 0}}, 1, 3) + 0.5), 1e-12);
  EXPECT_LT(std::abs(landing({.c = {-2, 0}}, 1, 5) - 2 * std::cos(kTwoPi / 5)), 1e-12);
  // With c = 0 they are straight, whatever the power.
  const FractalScene cube{.formula = Formula("z^3 + c", {})};
  EXPECT_LT(std::abs(landing(cube, 3, 8) - std::polar(1.0, kTwoPi * 3 / 8)), 1e-12);
  EXPECT_LT(std::abs(landing({.mandelbrot = true, .formula = cube.formula}, 0, 1) - 2 / std::sqrt(27.0)), 1e-12);
}

TEST(Rays, TakeTheirAnglesAsTyped) {
  const auto angle = [](const std::string& typed) {
    return test::setup_of("kind = 'julia'\nray = [{ angle = " + typed + " }]").fractal()->marks.rays.at(0).text();
  };
  EXPECT_EQ(angle("'2 / 14'"), "1/7");
  EXPECT_EQ(angle("0.25"), "1/4");
  EXPECT_EQ(angle("'-1/3'"), "2/3");
  EXPECT_EQ(angle("'1/7 + 1/7'"), "2/7");
  EXPECT_EQ(angle("1"), "0");
  EXPECT_EQ(angle("'1/36028797018963967'"), "1/36028797018963967");
  EXPECT_THROW(angle("'1/0'"), InputError);
}

TEST(Cycles, AreAllFoundWithTheirMultipliers) {
  const Complex c(-0.9, 0.1);
  const std::vector<PeriodicOrbit> all = periodic_orbits({.c = {c.real(), c.imag()}}, 8);
  std::vector<int> counts(8);
  for (const PeriodicOrbit& cycle : all) ++counts.at(cycle.points.size() - 1);
  EXPECT_EQ(counts, (std::vector{2, 1, 2, 3, 6, 9, 18, 30}));  // of necklaces of two colours
  EXPECT_LT(std::abs(to_complex(all[0].multiplier) * to_complex(all[1].multiplier) - 4.0 * c), 1e-12);
  EXPECT_LT(std::abs(to_complex(all[2].multiplier) - 4.0 * (c + 1.0)), 1e-12);
  EXPECT_EQ(std::ranges::count(all, PeriodicOrbit::Kind::attracting, &PeriodicOrbit::kind), 1);
}

TEST(Cycles, MergeAtAParabolicPoint) {
  for (const auto& [c, count] : {std::pair(0.25, 2U), {-0.75, 2U}}) {
    const std::vector<PeriodicOrbit> all = periodic_orbits({.c = {c, 0}}, 2);
    ASSERT_EQ(all.size(), count) << c;
    EXPECT_EQ(all[0].kind(), PeriodicOrbit::Kind::neutral) << c;
  }
}

TEST(Cycles, OfNewtonsMethodAreItsRoots) {
  const std::vector<PeriodicOrbit> all = periodic_orbits({.formula = Formula("z - (z^3 - 1)/(3z^2)", {})}, 1);
  ASSERT_EQ(all.size(), 3U);
  for (const PeriodicOrbit& root : all) {
    EXPECT_LT(std::abs(std::pow(to_complex(root.points[0]), 3) - 1.0), 1e-12);
    EXPECT_LT(length(root.multiplier), 1e-9);
  }
}

// The Julia set of −2 is the real line from −2 to 2.
TEST(InverseIteration, CoversASetThatHasNoInside) {
  std::vector<Vec2> points = inverse_iteration({.c = {-2, 0}}, 0.004);
  std::ranges::sort(points, {}, &Vec2::x);
  double widest_gap = points.front().x + 2;
  for (std::size_t i = 0; i < points.size(); ++i) {
    EXPECT_LT(std::abs(points[i].y), 1e-6);
    widest_gap = std::max(widest_gap, (i + 1 < points.size() ? points[i + 1].x : 2) - points[i].x);
  }
  EXPECT_LT(widest_gap, 0.05);
}

Real number(const char* text) { return Real::parse(text).value_or(0); }

TEST(Landmarks, TheCentresOfPeriodThreeSolveTheirCubic) {
  for (const RealPoint& near : {RealPoint{-1.76, 0.001}, RealPoint{-0.11, 0.76}}) {
    const Landmark centre = find_centre(near, 0.03).value_or(Landmark());
    ASSERT_EQ(centre.period, 3);
    // c³ + 2c² + c + 1, by Horner's rule.
    RealPoint sum{1, 0};
    for (const int term : {2, 1, 1})
      sum = {sum.x * centre.c.x - sum.y * centre.c.y + term, sum.x * centre.c.y + sum.y * centre.c.x};
    EXPECT_LT(sum.x * sum.x + sum.y * sum.y, number("1e-120"));
  }
  // That copy's cusp is at −1.75, a quarter of its size from its centre.
  EXPECT_NEAR(find_centre({-1.76, 0}, 0.03).value_or(Landmark()).size.rounded() / 4, 1.754878 - 1.75, 2e-4);
  EXPECT_FALSE(find_centre({30, 0}, 1e-4));
}

TEST(Landmarks, MisiurewiczPointsHaveTheirLeastPeriods) {
  const Landmark i = find_misiurewicz_point({0.003, 0.998}, 0.01).value_or(Landmark());
  EXPECT_EQ(std::pair(i.preperiod, i.period), std::pair(2, 2));
  EXPECT_LT(length(i.c.steps_from({0, 1}, number("1e-60"))), 1);
  const Landmark branch = find_misiurewicz_point({-0.1011, 0.9562}, 0.001).value_or(Landmark());
  EXPECT_EQ(std::pair(branch.preperiod, branch.period), std::pair(4, 1));
}

// Beside i, each period is (4√2)^(1/2) times nearer than the last, and its copy is smaller by the square of that.
TEST(Landmarks, AMinibrotIsFoundAtAnyDepth) {
  const Real away = number("1e-300");
  const Landmark centre = find_centre(RealPoint{0, 1}.moved({1, 0.3}, away), away).value_or(Landmark());
  EXPECT_NEAR(centre.period, 300 / std::log10(std::pow(32, 0.25)), 4);
  EXPECT_NEAR(centre.size.log2() / away.log2(), 2, 0.02);
  const auto returns_within = [&](const RealPoint& c) {
    RealPoint z;
    for (int n = 0; n < centre.period; ++n) z = {z.x * z.x - z.y * z.y + c.x, z.x * z.y * 2 + c.y};
    return z.x * z.x + z.y * z.y;
  };
  EXPECT_LT(returns_within(centre.c) / returns_within(centre.c.moved({1, 0}, centre.size)), number("1e-100"));
}

}  // namespace
}  // namespace phasor::fractal
