#include "app/io/scenes.h"

#include <fmt/format.h>

#include "app/document/edits.h"
#include "app/play/printer.h"
#include "tests/support/scenes.h"

namespace phasor::document {
namespace {

std::vector<std::string> wave_scenes() {
  std::vector<std::string> names;
  for (const EmbeddedFile& scene : built_in_scenes()) {
    if (!is_fractal(io::load_built_in(scene.name))) names.emplace_back(scene.name);
  }
  return names;
}

class BuiltIn : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, BuiltIn, ::testing::ValuesIn(wave_scenes()), [](const auto& each) {
  std::string name = each.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

// In percent of the theory, or for a power, of the incident power.
std::vector<double> check_errors(const document::Setup& setup, const waves::Run& run) {
  const waves::Readings readings = read_monitors(run);
  const Scope scope = measuring_scope(setup.scope, run.scene().monitors, readings);
  std::vector<double> errors;
  for (const waves::Check& check : setup.waves()->checks) {
    errors.push_back(100 * std::abs((check.measure.evaluate(scope).value - check.theory.value) /
                                    (check.percent ? 1 : check.theory.value)));
  }
  return errors;
}

TEST(Scenes, AllHaveATopicATextSlidersAndACheck) {
  EXPECT_EQ(wave_scenes().size(), 37U);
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

TEST_P(BuiltIn, ItsChecksHoldAtItsDuration) {
  const document::Setup whole = resolve(io::load_scene(GetParam()));
  for (const document::Setup* setup : whole.sides()) {
    const std::vector<waves::Check>& checks = setup->waves()->checks;
    if (checks.empty() || std::isnan(checks[0].theory.value)) continue;
    waves::Run run(test::best_processor(), setup->waves()->scene);
    test::run_for(run, run.scene().duration);
    const std::vector<double> errors = check_errors(*setup, run);
    for (std::size_t i = 0; i < errors.size(); ++i) {
      test::expect_within(
          fmt::format("`{}`: {}{}, {}", GetParam(), checks[i].name, setup == &whole ? "" : ", second run",
                      run.grid().polarization == waves::Polarization::ez ? "Ez" : "Hz"),
          errors[i], checks[i].percent ? 1 : 2, "%");
    }
  }
}

// As in the window: the sliders go to each end and back while it runs, and then it settles or runs its time.
TEST_P(BuiltIn, ItsSlidersReachBothEndsAndItsChecksHoldAgain) {
  const Document document = io::load_scene(GetParam());
  const document::Setup setup = resolve(document);
  waves::Run run(test::best_processor(), setup.waves()->scene);
  run.watch_settling(true);
  for (const Slider& slider : setup.sliders) {
    for (const double end : {slider.low, slider.high}) {
      Document moved = document;
      set_value(moved, slider.path + ".value", scalar(format_quantity(end, slider.value.dimension, 9)));
      const document::Setup there = resolve(moved);
      ASSERT_TRUE(run.fits(there.waves()->scene));
      run.update(there.waves()->scene);
      run.advance(50);
      check_errors(there, run);
      EXPECT_TRUE(std::ranges::all_of(run.visible_field(), [](float value) { return std::abs(value) < 1e3; }));
    }
  }
  if (setup.waves()->checks.empty()) return;
  run.update(setup.waves()->scene);
  if (setup.waves()->settle) {
    while (run.instruments().settling()->watching() && run.step() < 30000) run.advance(64);
    EXPECT_EQ(run.instruments().settling()->state(), waves::Settling::State::settled);
  } else {
    test::run_for(run, run.scene().duration);
  }
  const std::vector<double> errors = check_errors(setup, run);
  for (std::size_t i = 0; i < errors.size(); ++i) EXPECT_LE(errors[i], setup.waves()->checks[i].percent ? 1 : 2);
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
  const std::vector<picture::Pixel> pixels = play::draw_waves(run, setup.waves()->view, {200, 200});
  for (int x = 60; x < 90; ++x) {
    const picture::Colour red = picture::to_colour(pixels[50 * 200 + x]);
    const picture::Colour blue = picture::to_colour(pixels[150 * 200 + x]);
    EXPECT_TRUE(red.r > 70 && red.r > 3 * red.b) << x;
    EXPECT_TRUE(blue.b > 70 && blue.b > 3 * blue.r) << x;
  }
}

// A larger μ everywhere is an update whose gain is too small.
TEST(Checks, FailWhenTheUpdateIsWrong) {
  for (const char* name : {"double-slit", "fibre", "phased-array", "metal-waveguide", "cavity", "skin-depth",
                           "lloyds-mirror", "ring-resonator"}) {
    const document::Setup setup = resolve(io::load_scene(name));
    waves::Scene wrong = setup.waves()->scene;
    wrong.background.mu *= 1.1;
    for (waves::Object& object : wrong.objects) object.material.mu *= 1.1;
    waves::Run run(test::best_processor(), wrong);
    test::run_for(run, wrong.duration);
    EXPECT_TRUE(std::isfinite(test::largest(run.visible_field()))) << name;
    EXPECT_FALSE(check_errors(setup, run).at(0) <= 2) << name;
  }
}

TEST(Format, ASampleOfVersionOneOpensWhole) {
  const document::Setup setup = resolve(io::load_scene(PHASOR_SOURCE "/tests/app/samples/waves-1.toml"));
  const waves::Scene& scene = setup.waves()->scene;
  EXPECT_EQ(setup.sliders.size(), 1U);
  EXPECT_EQ(scene.objects.size(), 6U);
  EXPECT_EQ(scene.sources.size(), 8U);
  EXPECT_EQ(scene.monitors.size(), 7U);
  EXPECT_EQ(setup.waves()->guides.size(), 3U);
  EXPECT_DOUBLE_EQ(scene.objects[1].shape.radius, 0.5e-6);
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
