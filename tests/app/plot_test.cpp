#include "app/figure/plots.h"
#include "sim/waves/theory/checks/curve_measures.h"
#include "tests/support/scenes.h"

namespace phasor::figure {
namespace {

using Lines = std::vector<std::string>;

template <class Formula>
waves::Curve curve_with_gaps(const Formula& formula) {
  waves::Curve curve{.y = {{}}};
  for (int i = 0; i < 1000; ++i) {
    curve.x.values.push_back(i / 100.0);
    curve.y[0].values.push_back(i < 30 || (i > 800 && i < 870) || i == 999 ? NAN : formula(i / 100.0));
  }
  return curve;
}

TEST(Plots, ThePointerReadsTheCurveWithItsUnits) {
  Plot plot{
      .curve = {.x = {"y", "", kLength, {1e-6, 2e-6, 3e-6}}, .y = {{"intensity", "W/m²", {}, {1.25e-3, NAN, 4e-7}}}},
      .theory = {1.3e-3, 0, 0}};
  EXPECT_EQ(nearest_sample(plot.curve, 1.4e-6), 0U);
  EXPECT_EQ(sample_lines({.plot = std::make_shared<Plot>(plot)}, plot, 0),
            (Lines{"y: 1 µm", "intensity: 1.25 mW/m²", "theory: 1.3 mW/m²"}));
  EXPECT_EQ(sample_lines({.plot = std::make_shared<Plot>(plot), .theory = false}, plot, 1),
            (Lines{"y: 2 µm", "intensity: no value"}));
  EXPECT_EQ(value_text({.name = "reflection", .is_share = true}, 0.0412), "4.12 %");

  plot.curve.style = waves::Curve::Style::polar;
  plot.curve.x = {"angle", "", kAngle, {90, 180, 270}};
  EXPECT_EQ(nearest_sample(plot.curve, -100), 2U);
  EXPECT_TRUE(has_values(plot.curve));
  EXPECT_EQ(largest_of(plot.curve.y[0].values), 1.25e-3);
  plot.curve.y[0].values = {NAN, NAN, NAN};
  EXPECT_FALSE(has_values(plot.curve));
}

TEST(Plots, AnAxisKeepsItsReachWhenTheLightGoesOutButForgetsAFlash) {
  HeldAxes axes;
  double clock = 100;
  const auto show = [&](double largest, int frames) {
    double top = 0;
    for (int frame = 0; frame < frames; ++frame) top = axes.top(largest, clock += 1.0 / 60);
    return top;
  };
  EXPECT_EQ(show(2e-9, 90), 2e-9);
  EXPECT_EQ(show(3e-12, 6000), 2e-9);
  EXPECT_EQ(show(5e-8, 1), 5e-8);
  EXPECT_EQ(show(3e-12, 90), 2e-9);
  axes.ends(4, 6);
  EXPECT_EQ(axes.ends(5, 7), std::pair(4.0, 7.0));
}

TEST(Plots, AxesLastUntilAnotherSceneIsOpened) {
  const waves::Curve curve{.name = "screen", .y = {{"intensity", "W/m²"}}};
  PlotMemory memory;
  memory.follow("Double slit", 1);
  memory.view_of(curve).axes.top(5, 0);
  memory.follow("Double slit", 2);
  EXPECT_EQ(memory.view_of(curve).axes.top(1, 0), 5);
  memory.follow("Single slit", 3);
  EXPECT_EQ(memory.view_of(curve).axes.top(1, 0), 1);
}

TEST(Plots, MeasuresUseTheSamplesThatHaveValues) {
  const waves::Curve hump = curve_with_gaps([](double x) { return std::exp(-2 * std::pow((x - 4) / 0.8, 2)); });
  EXPECT_NEAR(summit(hump, 0, 10), 4, 1e-6);
  EXPECT_TRUE(std::isnan(summit(hump, 7, 10)));
  EXPECT_NEAR(value_at(hump, 4.005), 1, 1e-3);
  EXPECT_TRUE(std::isnan(value_at(hump, 8.005)));
  EXPECT_NEAR(moments(hump, 0.5).first, 4, 1e-6);
  EXPECT_NEAR(moments(hump, 0).second, 0.4, 1e-6);
  EXPECT_NEAR(decay_length(curve_with_gaps([](double x) { return std::exp(-x); })), 2, 1e-9);
  EXPECT_NEAR(power_law(curve_with_gaps([](double x) { return 1 / x; }), 0), -0.5, 1e-9);
  EXPECT_NEAR(node_spacing(curve_with_gaps([](double x) { return 1 + std::sin(kTwoPi * x / 0.5); })), 0.5, 1e-4);
  const waves::Curve wave = curve_with_gaps([](double x) { return std::sin(kTwoPi * x / 0.5); });
  EXPECT_NEAR(cycle(wave), 0.5, 1e-4);
  EXPECT_NEAR(cycle(curve_with_gaps([](double x) { return std::cos(kTwoPi * x / 4.8); })), 4.8, 1e-3) << "one rise";
  EXPECT_NEAR(extreme_waves(wave).first, 0.5, 1e-3);

  const waves::Curve blank = curve_with_gaps([](double /*x*/) { return NAN; });
  for (const double nothing : {summit(blank, 0, 10), value_at(blank, 4), moments(blank, 0.5).first, decay_length(blank),
                               node_spacing(blank), cycle(blank), extreme_waves(blank).first})
    EXPECT_TRUE(std::isnan(nothing));
}

}  // namespace
}  // namespace phasor::figure
