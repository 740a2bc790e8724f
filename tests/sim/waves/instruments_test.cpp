#include <fstream>

#include "app/scene/files/scenes.h"
#include "sim/picture/wave_picture.h"
#include "sim/waves/theory/checks/curve_measures.h"
#include "tests/support/scenes.h"

namespace phasor::waves {
namespace {

using picture::WaveView;

IN_BOTH_POLARIZATIONS(Watching);

constexpr const char* kPlane = R"(
  domain = { size = [6, 2], cell = 0.025, boundary = { x = "absorbing", y = "periodic" } }
  source = [{ type = "plane", wavelength = 1, amplitude = 3 }]
  monitor = [{ type = "flux", name = "flux", from = [1, -1], to = [1, 1] }, { type = "flux", name = "slant", from = [0.4, 0.5], to = [-0.3, -0.5] },
             { type = "screen", name = "screen", from = [2, -1], to = [2, 1] }, { type = "energy", name = "energy" },
             { type = "line", name = "line", from = [-2, 0], to = [2, 0] }, { type = "probe", name = "probe", center = [0.0125, 0] }])";
constexpr double kIntensity = 9 / (2 * kVacuumImpedance);

TEST_P(Watching, APlaneWaveInSiUnits) {
  waves::Run run(test::best_processor(), scene(kPlane));
  run.advance(12000);
  const Readings readings = read_monitors(run);
  EXPECT_NEAR(readings[0][0].y[0].values.at(0) / (2 * kIntensity), 1, 0.005);
  EXPECT_NEAR(readings[1][0].y[0].values.at(0) / kIntensity, -1, 0.01) << "walking down, the right hand is upstream";
  EXPECT_NEAR(readings[2][0].y[0].values.at(17) / kIntensity, 1, 0.005);
  EXPECT_NEAR(readings[3][0].y[0].values.back() / (12 * kIntensity / kLightSpeed), 1, 0.01);
  const Curve& line = readings[4][0];
  for (std::size_t i = 0; i < line.x.values.size(); ++i) EXPECT_NEAR(line.y[0].values[i], line.y[1].values[i], 0.03);
  EXPECT_NEAR(test::largest(line.y[0].values), 3, 0.02);
  const Curve& spectrum = readings[5][1];
  EXPECT_NEAR(summit(spectrum, 0, 1e9) / kLightSpeed, 1, 1e-3);
  EXPECT_NEAR(test::largest(spectrum.y[0].values) * (is_ez() ? 1 : kVacuumImpedance), 3, 0.05);
}

TEST_P(Watching, APulsesSpectrumSumsToItsEnergy) {
  waves::Run run(test::best_processor(),
                 scene(kPlane, {"domain.size.0=12", "source.0.waveform=pulse", "source.0.bandwidth=2e8",
                                "monitor.0.frequencies={from=5e7, to=5.5e8, count=101}"}));
  run.advance(1500);
  const Readings readings = read_monitors(run);
  const std::vector<double>& density = readings[0][0].y[0].values;
  const double exact = 2 * kIntensity * std::sqrt(kPi) * 0.375 / 2e8;
  EXPECT_NEAR(std::accumulate(density.begin(), density.end(), 0.0) * 5e6 / exact, 1, 0.01);
  EXPECT_NEAR(test::largest(readings[3][0].y[0].values) / exact, 1, 0.01);
}

TEST_P(Watching, AClosedBoxKeepsItsEnergy) {
  waves::Run run(test::best_processor(),
                 scene(kPlane, {"domain.boundary=metal",
                                "source=[{type='point', center=[1, 0.3], wavelength=1, waveform='pulse'}]",
                                "object=[{shape='circle', center=[-1, 0], radius=0.61, material='metal'}]"}));
  run.advance(4000);
  const auto [least, most] = std::ranges::minmax(std::span(run.instruments().energy().joules).subspan(20));
  EXPECT_NEAR(least / most, 1, 1e-4);
}

TEST_P(Watching, ReadingsDoNotDependOnHowStepsAreGrouped) {
  waves::Run whole(test::best_processor(), scene(kPlane));
  waves::Run pieces(test::best_processor(), scene(kPlane));
  whole.advance(1001);
  for (int i = 0; i < 77; ++i) pieces.advance(13);
  const Readings first = read_monitors(whole);
  const Readings second = read_monitors(pieces);
  for (std::size_t i = 0; i < first.size(); ++i)
    EXPECT_EQ(first[i][0].y[0].values, second[i][0].y[0].values) << first[i][0].name;
}

// The height that the picture gives each of 240 columns, from 0 to 1.
std::vector<double> levels(const waves::Run& run, WaveView::Show show, double range) {
  const Buffer<picture::Pixel> pixels(run.processor(), 240);
  picture::paint_waves(run, {.range = range, .show = show}, {pixels.data(), {240, 1}});
  std::vector<double> found;
  for (const picture::Pixel pixel : pixels.read()) found.push_back((pixel >> 24U) / 255.0);
  return found;
}

TEST_P(Watching, TheViewsShowAPlaneWavesAveragesAndFlow) {
  waves::Run run(test::best_processor(), scene(kPlane));
  run.keep_averages(Averaging::plain);
  run.advance(1500);
  for (const auto& [show, level] : {std::pair(WaveView::Show::intensity, 0.25),
                                    {WaveView::Show::decibels, 1 - 6.0206 / 40},
                                    {WaveView::Show::phase, 0.5},
                                    {WaveView::Show::field_x, 0.5}}) {
    const std::vector<double> found = levels(run, show, 6);
    for (std::size_t x = 2; x < found.size(); ++x) ASSERT_NEAR(found[x], level, 0.006) << static_cast<int>(show);
  }
  const auto flow = picture::arrow_strokes(run, {.range = 6, .arrows = WaveView::Arrows::flow});
  ASSERT_GT(flow.size(), 300U);
  EXPECT_NEAR(length(flow[300].to - flow[300].from - Vec2{0.9 * 5 * 0.025 / 2, 0}), 0, 1e-3);
  for (std::size_t i = 0;
       const auto& stroke : picture::arrow_strokes(run, {.range = 6, .arrows = WaveView::Arrows::field})) {
    if (i++ % 3 == 0) {
      EXPECT_NEAR(stroke.to.x, stroke.from.x, 1e-6);
    }
  }
}

TEST_P(Watching, TwoColoursAddTheirIntensities) {
  waves::Run run(
      test::best_processor(),
      scene(kPlane,
            {"source=[{type='plane', wavelength=1, amplitude=3}, {type='plane', wavelength=0.71, amplitude=4}]"}));
  run.keep_averages(Averaging::plain);
  run.watch_settling(true);
  run.advance(9000);
  EXPECT_NEAR(levels(run, WaveView::Show::intensity, 10).at(100), 0.25, 0.015);
  EXPECT_NEAR(read_monitors(run)[2][0].y[0].values.at(17) * 2 * kVacuumImpedance, 25, 0.25);
  EXPECT_EQ(run.instruments().settling()->state(), Settling::State::settled);
}

TEST_P(Watching, SettledMeansThatTheFringesNoLongerMove) {
  const auto setup = resolve(io::load_scene("double-slit", {"domain.polarization=" + GetParam(), "domain.cell=60nm"}));
  waves::Run run(test::best_processor(), setup.waves()->scene);
  run.watch_settling(true);
  while (run.instruments().settling()->watching() && run.step() < 5000) run.advance(16);
  ASSERT_EQ(run.instruments().settling()->state(), Settling::State::settled);
  std::vector<double> change = test::trace_of(run);
  run.advance(4000);
  const std::vector<double> final = test::trace_of(run);
  for (std::size_t i = 0; i < final.size(); ++i) change[i] -= final[i];
  EXPECT_LT(test::largest(change), 0.01 * test::largest(final));
}

TEST(Settling, SaysThatARingOnResonanceHasNotSettled) {
  waves::Run run(test::best_processor(), test::scene_of(R"(
    domain = { size = [6, 6], cell = 0.08 }
    object = [{ shape = "ring", center = [0, 0], radius = 2, inner_radius = 1, material = { index = 3.4 } }]
    source = [{ type = "point", center = [1.1, 0], frequency = "0.1755 * c / 1 m" }])"));
  run.watch_settling(true);
  test::run_for(run, 1500 / kLightSpeed);
  EXPECT_EQ(run.instruments().settling()->state(), Settling::State::ringing);
}

TEST(Meep, AgreesOnThreeScenes) {
  for (const std::string name : {"rods", "block", "gold"}) {
    const std::string stem = PHASOR_SOURCE "/tests/meep/" + name;
    waves::Run run(test::best_processor(), resolve(io::load_scene(stem + ".toml")).waves()->scene);
    test::run_for(run, run.scene().duration);
    std::ifstream file(stem + ".csv");
    file.ignore(1000, '\n');
    std::vector<double> errors = principal(read_monitors(run)[0]).y[0].values;
    ASSERT_GT(errors.size(), 5U);
    for (double& error : errors) {
      double meep = 0;
      ASSERT_TRUE(file >> meep);
      error = error / meep - 1;
    }
    test::expect_within("Transmission against Meep, " + name +
                            (run.grid().polarization == Polarization::ez ? ".toml, Ez" : ".toml, Hz"),
                        100 * test::largest(errors), 2, "%");
  }
}

constexpr const char* kLit = R"(
  domain = { size = [6, 4], cell = 0.05, boundary = { y = "periodic" } }
  source = [{ type = "line", from = [-2, -2], to = [-2, 2], wavelength = 1, waveform = "pulse" },
            { type = "point", center = [0, 1], wavelength = 1.5, enabled = false }]
  monitor = [{ type = "screen", name = "s", from = [2, -1], to = [2, 1] }])";

std::vector<double> screen_with(const std::vector<std::string>& settings) {
  waves::Run run(test::best_processor(), test::scene_of(kLit, settings));
  run.advance(800);
  return test::trace_of(run);
}

TEST(SwitchedOff, ASourceIsAsIfItWereNotThere) {
  Scene alone = test::scene_of(kLit);
  EXPECT_TRUE(alone.only_pulses());
  alone.sources.pop_back();
  waves::Run run(test::best_processor(), alone);
  run.advance(800);
  EXPECT_EQ(screen_with({}), test::trace_of(run));
}

TEST(Screens, OfAPulseGiveTheMeanOfTheirBand) {
  const auto middle = [](int count) {
    return screen_with({fmt::format("monitor.0.frequencies={{from=2.99e8, to=3.01e8, count={}}}", count)}).at(20);
  };
  EXPECT_NEAR(middle(9) / middle(3), 1, 1e-3);
}

TEST(Periodic, ALineThatLiesAWholePeriodAwayIsTheSameLine) {
  const std::vector<double> far =
      screen_with({"source.0.from=[-2, 2]", "source.0.to=[-2, 6]", "monitor.0.from=[2, -5]", "monitor.0.to=[2, -3]"});
  const std::vector<double> near = screen_with({});
  ASSERT_EQ(far.size(), near.size());
  EXPECT_NEAR(far.at(20) / near.at(20), 1, 1e-4);
}

TEST(Warnings, ALineIsOutsideOnlyIfAllOfItIs) {
  EXPECT_TRUE(test::setup_of(kLit, {"monitor.0.to=[20, -1]"}).warnings.empty());
  EXPECT_EQ(test::setup_of(kLit, {"monitor.0.from=[4, -1]", "monitor.0.to=[20, -1]"}).warnings.size(), 1U);
}

TEST(Pulses, TheirIntensityDoesNotDependOnTheirOrder) {
  Scene scene = test::scene_of(kLit, {"source.1.enabled=true", "source.1.waveform=pulse", "source.1.bandwidth=2e8"});
  const auto picture = [&] {
    waves::Run run(test::best_processor(), scene);
    run.keep_averages(Averaging::plain);
    run.advance(600);
    return levels(run, WaveView::Show::intensity, 2);
  };
  const std::vector<double> first = picture();
  std::ranges::reverse(scene.sources);
  const std::vector<double> second = picture();
  EXPECT_GT(test::largest(first), 0.1);
  for (std::size_t i = 0; i < first.size(); ++i) ASSERT_NEAR(first[i], second[i], 0.005);
}

TEST(Beams, StartAsInTheIndexThatAGradedMaterialHasThere) {
  const auto peak_in = [](const std::string& background) {
    return test::largest(screen_with({"domain.boundary=absorbing", "domain.background=" + background,
                                      "monitor.0.from=[-1, -1]", "monitor.0.to=[-1, 1]",
                                      "source=[{type='beam', center=[-2, 0], angle=20, waist=1, wavelength=1}]"}));
  };
  EXPECT_NEAR(peak_in("{graded='1.2 + max(0, y / 1 m - 1.8) * 3'}") / peak_in("{index=1.2}"), 1, 0.02);
}

TEST(Checks, ReadAFluxAtTonesInAnyOrder) {
  const Curve curve{.name = "", .x = {.name = "", .values = {3, 1, 2}}, .y = {{.name = "", .values = {30, 10, 20}}}};
  for (const double x : {1.0, 1.5, 3.0}) EXPECT_DOUBLE_EQ(value_at(curve, x), 10 * x);
  EXPECT_TRUE(std::isnan(value_at(curve, 4)));
}

}  // namespace
}  // namespace phasor::waves
