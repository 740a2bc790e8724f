#include "app/scene/files/scenes.h"

#include <fmt/format.h>

#include "app/engine/figures.h"
#include "app/engine/pictures.h"
#include "app/scene/document/edits.h"
#include "app/scene/files/lessons.h"
#include "sim/waves/solver/finish.h"
#include "tests/support/scenes.h"

namespace phasor::document {
namespace {

std::vector<std::string> wave_scenes() {
  std::vector<std::string> names;
  for (const EmbeddedFile& scene : built_in_scenes()) {
    const Document document = io::load_built_in(scene.name);
    if (!is_fractal(document) && !is_spatial(document)) names.emplace_back(scene.name);
  }
  return names;
}

std::string test_name(const ::testing::TestParamInfo<std::string>& each) {
  std::string name = each.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

class BuiltIn : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, BuiltIn, ::testing::ValuesIn(wave_scenes()), test_name);

std::vector<double> measurements(const document::Setup& setup, const waves::Readings& readings) {
  const Scope scope = measuring_scope(setup.scope, setup.waves()->scene.monitors, readings);
  std::vector<double> values;
  for (const waves::Check& check : setup.waves()->checks) values.push_back(check.measure.evaluate(scope).value);
  return values;
}

// As `run` gives them.
std::vector<double> final_measurements(const document::Setup& setup) {
  const waves::FinishedRun outcome = finish(test::best_processor(), setup.waves()->scene);
  EXPECT_TRUE(outcome.settled);
  EXPECT_EQ(outcome.warnings, std::vector<std::string>());
  return measurements(setup, outcome.readings);
}

// In percent of the theory; or of the incident power, where the theory is under 1% of that.
double error_of(const waves::Check& check, double measured) {
  const bool near_zero = check.percent && check.theory.value < 0.01;
  return 100 * std::abs((measured - check.theory.value) / (near_zero ? 1 : check.theory.value));
}

TEST(Scenes, AllHaveATopicATextSlidersAndACheck) {
  for (const std::string& name : wave_scenes()) {
    const Document document = io::load_built_in(name);
    const document::Setup setup = resolve(document);
    EXPECT_FALSE(document.root.text_of("topic").empty() || setup.description.empty()) << name;
    EXPECT_TRUE(setup.sliders.size() == 2 || setup.sliders.size() == 3) << name;
    EXPECT_EQ(setup.waves()->checks.empty(), name == "wifi-at-home");
    EXPECT_EQ(setup.warnings, std::vector<std::string>()) << name;
    for (const waves::Check& check : setup.waves()->checks) EXPECT_TRUE(std::isfinite(check.theory.value)) << name;
  }
}

// The theory of each is an ideal, and its text says why the two differ.
struct Approximate {
  std::string_view scene;
  double percent;
};
constexpr std::array<Approximate, 2> kApproximate{{{"diverging-lens", 8}, {"self-focusing", 12}}};

double allowed_error(std::string_view scene) {
  const auto* found = std::ranges::find(kApproximate, scene, &Approximate::scene);
  return found == kApproximate.end() ? 1 : found->percent;
}

TEST(Scenes, AnIdealIsOffForAPhysicalReason) {
  for (const Approximate& each : kApproximate) {
    const auto gap = [&](const char* detail) {
      const document::Setup setup = resolve(io::load_scene(std::string(each.scene), {detail}));
      return error_of(setup.waves()->checks.at(0), final_measurements(setup).at(0));
    };
    test::expect_within(fmt::format("`{}`: the share of that error which half the cell removes", each.scene),
                        100 * std::max(0.0, 1 - gap("domain.detail=2") / gap("domain.detail=1")), 33, "%");
  }
}

TEST_P(BuiltIn, ItsChecksAreWithinOnePercent) {
  const document::Setup whole = resolve(io::load_scene(GetParam()));
  for (const document::Setup* setup : whole.sides()) {
    const std::vector<waves::Check>& checks = setup->waves()->checks;
    if (checks.empty() || std::isnan(checks[0].theory.value)) continue;
    const std::vector<double> measured = final_measurements(*setup);
    const waves::Domain& domain = setup->waves()->scene.domain;
    for (std::size_t i = 0; i < checks.size(); ++i) {
      test::expect_within(
          fmt::format("`{}`: {}{}{}", GetParam(), checks[i].name, setup == &whole ? "" : ", second run",
                      !domain.is_light() ? "" : (domain.polarization == waves::Polarization::ez ? ", Ez" : ", Hz")),
          error_of(checks[i], measured[i]), allowed_error(GetParam()), "%");
      EXPECT_EQ(checks[i].remark(measured[i]), "");
      EXPECT_FALSE(checks[i].percent && measured[i] >= 1.00005) << "no share may print as over 100%";
    }
  }
}

// As in the window: each slider goes to both ends while the waves run, unless the cell follows it there.
void move_sliders(const Document& document, waves::Run& run) {
  for (const Slider& slider : resolve(document).sliders) {
    for (const double end : {slider.low, slider.high}) {
      Document moved = document;
      set_value(moved, slider.path + ".value", scalar(format_quantity(end, slider.value.dimension, 9)));
      const bool is_light = run.scene().domain.is_light();
      const document::Setup there = is_light ? resolve(moved) : resolve(moved, RunningCell::of(run.scene(), false));
      for (const waves::Check& check : there.waves()->checks)
        EXPECT_TRUE(std::isfinite(check.theory.value) || !check.reason.empty()) << slider.name << " = " << end;
      if (!run.fits(there.waves()->scene)) continue;
      run.update(there.waves()->scene);
      run.advance(50);
      measurements(there, read_monitors(run));
      EXPECT_TRUE(std::ranges::all_of(run.visible_field(), [](float value) { return std::abs(value) < 1e3; }));
    }
  }
}

TEST_P(BuiltIn, ItsSlidersReachBothEnds) {
  const Document document = io::load_scene(GetParam());
  waves::Run run(test::best_processor(), resolve(document).waves()->scene);
  move_sliders(document, run);
  EXPECT_GT(run.step(), 0);
}

class AfterItsSliders : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, AfterItsSliders, ::testing::Values("double-slit", "fabry-perot", "metal-waveguide"),
                         test_name);

TEST_P(AfterItsSliders, ASceneSettlesAndItsCardsAreGreenAgain) {
  const Document document = io::load_scene(GetParam());
  const document::Setup setup = resolve(document);
  waves::Run run(test::best_processor(), setup.waves()->scene);
  run.watch_settling(true);
  move_sliders(document, run);
  run.update(setup.waves()->scene);
  while (run.instruments().settling()->watching() && run.step() < 60000) run.advance(64);
  EXPECT_EQ(run.instruments().settling()->state(), waves::Settling::State::settled);
  const std::vector<double> measured = measurements(setup, read_monitors(run));
  for (std::size_t i = 0; i < measured.size(); ++i) EXPECT_EQ(setup.waves()->checks[i].remark(measured[i]), "");
}

// tests/cards/walk.py tries five places on every slider. These are the slowest to become final.
TEST(Scenes, StayRightWhereTheyRingOrFadeLongest) {
  for (const auto& [name, setting, right] : {std::tuple("ring-resonator", "m=7", 138.4e12),
                                             {"skin-depth", "frequency=30MHz", 1.50},
                                             {"photonic-crystal", "rows=9", -61.7}}) {
    const document::Setup setup = resolve(io::load_scene(name, {setting}));
    const std::vector<double> measured = final_measurements(setup);
    EXPECT_NEAR(measured.at(0) / right, 1, 0.01) << name;
    for (std::size_t i = 0; i < measured.size(); ++i)
      EXPECT_EQ(setup.waves()->checks[i].remark(measured[i]), "") << name;
  }
}

TEST(Scenes, AllOfTheLightGetsThroughTheCoating) {
  const waves::FinishedRun outcome = finish(test::best_processor(), resolve(io::load_scene("coating")).waves()->scene);
  const std::vector<double>& intensity = outcome.readings.at(0).at(0).y[0].values;
  EXPECT_NEAR(intensity.back() / intensity.front(), 1, 0.02);
}

class Lesson : public ::testing::TestWithParam<std::string> {};
std::vector<std::string> lessons() {
  std::vector<std::string> names;
  for (const EmbeddedFile& lesson : built_in_lessons()) names.emplace_back(lesson.name);
  return names;
}
INSTANTIATE_TEST_SUITE_P(, Lesson, ::testing::ValuesIn(lessons()), test_name);

// A step that sets nothing is its scene's own test.
TEST_P(Lesson, EachStepsCardsAreGreenOrSayWhyTheyHaveNoTheory) {
  const Document lesson = io::load_built_in(GetParam());
  for (std::size_t step = 0; step < io::count_steps(lesson); ++step) {
    if (!find_value(lesson, fmt::format("step.{}.set", step))) continue;
    const document::Setup setup = resolve(io::read_step(lesson, step).scene.value_or(Document()));
    if (!setup.waves()) continue;
    const std::vector<double> measured = final_measurements(setup);
    for (std::size_t i = 0; i < measured.size(); ++i) {
      const waves::Check& check = setup.waves()->checks[i];
      EXPECT_EQ(check.left_behind, GetParam() == "lesson-interference" && step == 5) << "only there is a slit covered";
      const bool explained = check.left_behind || (std::isnan(check.theory.value) && !check.reason.empty());
      EXPECT_TRUE(explained || check.remark(measured[i]).empty()) << step + 1 << ": " << check.report(measured[i]);
    }
  }
}

TEST(Colours, EachWavelengthIsShownInItsOwn) {
  const document::Setup setup = test::setup_of(R"(
    domain = { size = ["8 um", "8 um"], cell = "40 nm", duration = "90 fs" }
    view = { show = "colours" }
    source = [{ type = "beam", center = ["-3 um", "2 um"], waist = "1 um", wavelength = "680 nm" },
              { type = "beam", center = ["-3 um", "-2 um"], waist = "1 um", wavelength = "460 nm" }])");
  waves::Run run(test::best_processor(), setup.waves()->scene);
  setup.waves()->view.prepare(run);
  test::run_for(run, run.scene().duration);
  const std::vector<picture::Pixel> pixels = engine::draw_waves(run, setup.waves()->view, {200, 200});
  for (int x = 60; x < 90; ++x) {
    const picture::Colour red = picture::to_colour(pixels[50 * 200 + x]);
    const picture::Colour blue = picture::to_colour(pixels[150 * 200 + x]);
    EXPECT_TRUE(red.r > 70 && red.r > 3 * red.b) << x;
    EXPECT_TRUE(blue.b > 70 && blue.b > 3 * blue.r) << x;
  }
}

TEST(Colours, AStrongToneDoesNotLeakIntoAFaintOne) {
  const document::Setup setup = test::setup_of(R"(
    domain = { size = ["4 um", "0.2 um"], cell = "20 nm", boundary = { y = "periodic" }, duration = "200 fs" }
    view = { show = "colours", range = 0.02 }
    source = [{ type = "plane", wavelength = "680 nm" }, { type = "plane", wavelength = "460 nm", amplitude = 1e-4 }])");
  waves::Run run(test::best_processor(), setup.waves()->scene);
  setup.waves()->view.prepare(run);
  test::run_for(run, run.scene().duration);
  for (const picture::Pixel pixel : engine::draw_waves(run, setup.waves()->view, {200, 10})) {
    const picture::Colour colour = picture::to_colour(pixel);
    ASSERT_GT(colour.r, 4 * colour.b);
  }
}

TEST(Plots, AFarFieldKeepsToItsAnglesAndAMonitorMayHaveNoPlot) {
  const std::string scene = R"toml(
    domain = { size = ["2 um", "2 um"], cell = "40 nm" }
    source = [{ type = "point", center = [0, 0], wavelength = "1 um" }]
    check = [{ name = "Share", measure = "total(some) / total(all)" }]
    monitor = [{ type = "far_field", name = "all", center = [0, 0], size = ["1 um", "1 um"], plot = false },
               { type = "far_field", name = "some", center = [0, 0], size = ["1 um", "1 um"], angles = )toml";
  const document::Setup setup = test::setup_of(scene + "[160, 205] }]");
  EXPECT_NEAR(final_measurements(setup).at(0), 0.125, 0.001);
  EXPECT_EQ(engine::count_plots(setup), 1U);
  EXPECT_THROW(test::setup_of(scene + "[205, 160] }]"), InputError);
}

// The scene as a faulty update would run it. No one fault shows in every check: a mirror's angle holds at any speed.
waves::Scene with_fault(waves::Scene scene, int fault) {
  enum { kTooSlow, kTooDense, kLossy, kFasterAlongX, kAlwaysEz };
  const double slowing = fault == kTooSlow ? 1.15 : (fault == kFasterAlongX ? 1.3 : 1);
  scene.background.mu *= slowing;
  for (waves::Object& object : scene.objects) {
    object.material.mu *= slowing;
    object.material.epsilon *= fault == kTooDense ? 1.3 : 1;
  }
  if (fault == kLossy) scene.background.conductivity = 0.1 / (kVacuumImpedance * background_wavelength(scene));
  if (fault == kFasterAlongX) scene.domain.slant.x = 2 / scene.domain.cell;
  if (fault == kAlwaysEz) scene.domain.polarization = waves::Polarization::ez;
  return scene;
}

TEST_P(BuiltIn, ACheckFailsWhenTheUpdateIsWrong) {
  const document::Setup setup = resolve(io::load_scene(GetParam()));
  const std::vector<waves::Check>& checks = setup.waves()->checks;
  if (checks.empty()) GTEST_SKIP() << "it has no check";
  for (int fault = 0; fault < 5; ++fault) {
    const waves::FinishedRun outcome = finish(test::best_processor(), with_fault(setup.waves()->scene, fault));
    ASSERT_TRUE(std::isfinite(test::largest(outcome.run->visible_field())));
    const std::vector<double> measured = measurements(setup, outcome.readings);
    for (std::size_t i = 0; i < checks.size(); ++i) {
      if (std::isfinite(measured[i]) && checks[i].misses(measured[i])) return;
      fmt::print("{}\n", checks[i].report(measured[i]));
    }
  }
  FAIL() << "no check has a value that shows it";
}

TEST(Format, ASampleOfVersionOneOpensWhole) {
  const document::Setup setup = resolve(io::load_scene(PHASOR_SOURCE "/tests/app/samples/waves-1.toml"));
  const waves::Scene& scene = setup.waves()->scene;
  EXPECT_EQ(setup.sliders.size(), 1U);
  EXPECT_EQ(scene.objects.size(), 6U);
  EXPECT_EQ(scene.sources.size(), 8U);
  EXPECT_EQ(scene.monitors.size(), 7U);
  EXPECT_EQ(setup.waves()->guides.size(), 3U);
  EXPECT_DOUBLE_EQ(std::get<waves::Circle>(scene.objects[1].shape.kind).radius, 0.5e-6);
  EXPECT_EQ(scene.objects[1].material.poles.size(), 2U);
  waves::Run run(test::best_processor(), scene);
  test::run_for(run, scene.duration);
  EXPECT_EQ(run.warnings(), std::vector<std::string>());
  for (const auto& curves : read_monitors(run)) EXPECT_TRUE(std::isfinite(test::largest(curves[0].y[0].values)));

  const FractalSetup fractal = *resolve(io::load_scene(PHASOR_SOURCE "/tests/app/samples/julia-1.toml")).fractal();
  EXPECT_EQ(fractal.scene.c.rounded(), (Vec2{-0.8, 0.156}));
  EXPECT_EQ(fractal.scene.center.rounded(), (Vec2{0.25, -0.5}));
  EXPECT_EQ(fractal.scene.height.rounded(), 1e-3);
  EXPECT_EQ(fractal.scene.iterations, 200);
  EXPECT_EQ(fractal.scene.escape_radius, 31.62);
}

TEST(Format, ASampleOfVersionOneWithEveryMediumOpensWhole) {
  const document::Setup setup = resolve(io::load_scene(PHASOR_SOURCE "/tests/app/samples/media-1.toml"));
  const waves::Scene& scene = setup.waves()->scene;
  const auto material = [&](std::size_t object) { return scene.objects.at(object).material; };
  EXPECT_EQ(scene.domain.bloch, (Vec2{0, 0.25}));
  EXPECT_NEAR(std::abs(material(0).index(1e9) - std::complex(2.0, 0.5)), 0, 1e-3);
  EXPECT_EQ(material(1).poles.size(), 1U);
  EXPECT_EQ(material(1).mu_poles.size(), 2U);
  EXPECT_EQ(material(2).anisotropy.value_or(waves::Anisotropy()).values.epsilon, (std::array{2.0, 3.0}));
  EXPECT_TRUE(material(3).varies());
  EXPECT_EQ(material(4).activity.gain.strength, 0.01);
  EXPECT_TRUE(material(4).activity.modulation);
  EXPECT_TRUE(scene.sources.at(0).signal.shape && scene.sources.at(1).signal.shape);
  EXPECT_TRUE(scene.monitors.at(0).as<waves::OrdersMonitor>() && scene.monitors.at(1).as<waves::BandsMonitor>());
}

TEST(Format, ASampleOfVersionOneWithAllOfTheExplorerOpensWhole) {
  for (const std::string extension : {"toml", "png"}) {
    const FractalSetup setup =
        *resolve(io::load_scene(PHASOR_SOURCE "/tests/app/samples/explorer-1." + extension)).fractal();
    EXPECT_EQ(setup.julia().c.x.with_digits(38), "-0.12256116687665361997524555182073565405");
    EXPECT_EQ(setup.julia().height, 0.5);
    EXPECT_EQ(setup.scene.trap, fractal::Trap::ring);
    EXPECT_EQ(setup.look.ramp.at(1), (picture::ColourStop{0.25F, 0xff0080ff}));
    EXPECT_EQ(setup.look.shading.inside, 0xff302010);
    EXPECT_EQ(setup.travel.value_or(fractal::Travel{}).points.size(), 2U);
    EXPECT_EQ(setup.pin, (RealPoint{0.5, -0.25}));
    EXPECT_EQ(setup.bookmarks, std::vector<std::string>{"Home"});
  }
}

}  // namespace
}  // namespace phasor::document
