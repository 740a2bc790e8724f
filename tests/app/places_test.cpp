#include <gtest/gtest.h>

#include "app/scene/files/files.h"
#include "app/scene/files/palettes.h"
#include "app/scene/files/places/places.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "tests/support/fractals.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::io {
namespace {

class Places : public ::testing::Test {
 protected:
  document::Setup open(const std::string& name, const std::string& text, const std::string& entry = "") {
    write_file(folder_ / name, text);
    return resolve(load_scene(folder_ / name + entry));
  }

  std::string refusal(const std::string& name, const std::string& text, const std::string& entry = "") {
    try {
      open(name, text, entry);
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(name), std::string::npos) << error.what();
      return error.what();
    }
    return "";
  }

  static bool says(const std::string& text, const char* words) { return text.find(words) != std::string::npos; }

 private:
  test::TemporaryFolder folder_;
};

TEST_F(Places, EachProgramsFileShowsTheSameView) {
  std::vector<document::Setup> setups{open("rust.toml", "real = '-0.75'\nimag = '0.1'\nzoom = '1E3'\niterations = 50")};
  for (const std::string name : {"place.kfr", "place.f3.toml", "place.par", "place.par:neck", "place.xpf"}) {
    const document::Document document = load_scene(PHASOR_SOURCE "/tests/app/places/" + name);
    EXPECT_FALSE(document.origin_is_file) << name;
    setups.push_back(resolve(document));
    EXPECT_EQ(test::setup_of(to_toml(document)).fractal()->scene, setups.back().fractal()->scene) << name;
  }
  for (const document::Setup& setup : setups) {
    const fractal::FractalScene& scene = setup.fractal()->scene;
    EXPECT_TRUE(scene.mandelbrot && !scene.formula) << setup.description;
    EXPECT_EQ(scene.center.rounded(), (Vec2{-0.75, 0.1})) << setup.description;
    EXPECT_EQ(scene.height.rounded(), 0.004) << setup.description;
    EXPECT_TRUE(setup.warnings.empty()) << setup.description;
  }
}

TEST_F(Places, AKfrKeepsItsDigitsAndNamesWhatIsLost) {
  const std::string digits = "-1." + std::string(4500, '7') + "3";
  const document::Setup setup =
      open("Deep.KFR",
           "\xEF\xBB\xBFRe: " + digits +
               "\r\nIm: 0\r\nZoom: 2E4490\r\nIterations: 90000000000\r\nColors: 255,0,0,0,0,9,\r\nRotateAngle: 30\r\n");
  const fractal::FractalScene& scene = setup.fractal()->scene;
  EXPECT_EQ(scene.center.x.with_decimals(4501), digits);
  EXPECT_EQ(scene.height.with_digits(9), "2e-4490");
  EXPECT_EQ(scene.iterations, 1'000'000'000);
  EXPECT_EQ(setup.fractal()->look.ramp, (picture::Ramp{{0, 0xffff0000}, {0.5F, 0xff000009}}));
  EXPECT_EQ(setup.warnings, std::vector<std::string>{"not carried over: its rotation; its 9e10 iterations"});
}

TEST_F(Places, AnExportedKfrOpensAtTheSamePlace) {
  const document::FractalSetup before = *resolve(load_scene("deep-minibrot")).fractal();
  const fractal::FractalScene after = open("a.kfr", to_kfr(before.scene, before.look.ramp)).fractal()->scene;
  EXPECT_LT(length(after.center.steps_from(before.scene.center, before.scene.height)), 1e-12);
  EXPECT_NEAR((after.height / before.scene.height).rounded(), 1, 1e-12);
  EXPECT_EQ(after.iterations, before.scene.iterations);
  EXPECT_THROW(to_kfr(before.julia(), before.look.ramp), InputError);
}

TEST_F(Places, OtherFormulasComeAlong) {
  const auto next = [](const document::Setup& setup) {
    return setup.fractal()->scene.formula.value_or(fractal::Formula("0", {})).next({-1, 2}, {10, 20});
  };
  const Vec2 ship{7, 24};  // (1 + 2i)² + c
  EXPECT_EQ(next(open("a.kfr", "Re: 0\nIm: 0\nZoom: 1\nFractalType: 1\nPower: 2")), ship);
  EXPECT_EQ(next(open("a.toml", "location.zoom = '2'\n[[formula]]\nabs_x = true\nabs_y = true")), ship);
  const Vec2 cube{21, 18};
  EXPECT_EQ(next(open("b.toml", "location.zoom = '2'\n[[formula]]\nopcodes = 'store sqr mul add'")), cube);
  EXPECT_EQ(next(open("a.xpf", "(initstate)\n(formula 'mandel3) ; (formula 'newton)")), cube);
  EXPECT_EQ(next(open("a.par", "A { type=manzpower params=0/0/3/0 }")), cube);
}

TEST_F(Places, AParHasManyEntries) {
  const std::string text =
      "comment { made in 1994 }\r\n"
      "First { ; by someone\r\n  reset type=mandel corners=-1/1/-0.5/0.25 }\r\n"
      "frm:Own { z=0: z=z*z }\r\n"
      "Rabbit   {\r\n  type=julia center-mag=0.12\\\r\n     5/0/2/1/45 params=-0.12/0.74\r\n  maxiter=256 "
      "colors=z00<2>00z\r\n  }\r\n\x1A";
  const document::Setup first = open("a.par", text);
  EXPECT_EQ(first.fractal()->scene.center.rounded(), (Vec2{0, -0.125}));
  EXPECT_EQ(first.fractal()->scene.height, 0.75);
  EXPECT_TRUE(says(first.warnings.at(0), "1 other entries"));
  const document::Setup rabbit = open("a.par", text, ":RABBIT");
  const fractal::FractalScene& scene = rabbit.fractal()->scene;
  EXPECT_EQ(scene.c.rounded(), (Vec2{-0.12, 0.74}));
  EXPECT_EQ(scene.center.rounded(), (Vec2{0.125, 0}));
  EXPECT_EQ(scene.iterations, 256);
  EXPECT_EQ(rabbit.fractal()->look.ramp.at(1).colour, 0xff5500aa);
  EXPECT_EQ(rabbit.warnings.at(0), "not carried over: its rotation");
  EXPECT_TRUE(says(refusal("a.par", text, ":Rabit"), "did you mean 'Rabbit'"));
}

TEST_F(Places, AJuliaSetComesFromXaos) {
  const fractal::FractalScene scene =
      open("a.xpf", "(text \"a (view 9 9 9 9)\")\n(juliaseed -1 0.25)\n(julia #t)\n(view 0 0\n 8 2)").fractal()->scene;
  EXPECT_FALSE(scene.mandelbrot);
  EXPECT_EQ(scene.c.rounded(), (Vec2{-1, 0.25}));
  EXPECT_EQ(scene.height, 6);
}

TEST_F(Places, WhatCannotBeDrawnIsRefusedByName) {
  EXPECT_TRUE(says(refusal("a.kfr", ""), "Re is missing"));
  EXPECT_TRUE(says(refusal("a.kfr", "Re: 0,5\nIm: 0\nZoom: 1"), "'0,5' is not a number"));
  EXPECT_TRUE(says(refusal("a.kfr", "Re: 0\nIm: 0\nZoom: 0"), "more than 0"));
  EXPECT_TRUE(says(refusal("a.kfr", "Re: 0\nIm: 0\nZoom: 1\nFractalType: 44"), "FractalType 44"));
  EXPECT_TRUE(says(refusal("a.xpf", "(initstate)(formula 'barnsley)"), "barnsley"));
  EXPECT_TRUE(says(refusal("a.par", "A { type=ifs }"), "'ifs'"));
  EXPECT_TRUE(says(refusal("a.toml", "location.zoom = '1'\n[[formula]]\npower = 2\n[[formula]]\npower = 3"), "hybrid"));
}

TEST(Palette, MayBeSignedAfterItsColours) {
  const document::Node plain = parse_palette("1 2 3\r\n4 5 6\r\n", "a.map");
  EXPECT_EQ(parse_palette("1 2 3\r\n4 5 6\r\n\r\nA ramp\r\nby its author\r\n", "a.map"), plain);
  std::string whole;
  for (int i = 0; i < 256; ++i) whole += "1 2 3\n";
  EXPECT_EQ(parse_palette(whole + "1997, by its author\n", "a.map").children.size(), 256U);
  EXPECT_THROW(parse_palette("1 2 3\noops\n4 5 6\n", "a.map"), InputError);
}

// The set is the same about i at every scale, so the counts only rise by two for each factor of 4√2.
TEST(Explorer, ZoomsToItsLimit) {
  const auto counts = [](const char* height) {
    const fractal::FractalScene scene =
        test::setup_of(std::string("kind = 'mandelbrot'\ncenter = [0, 1]\nheight = ") + height).fractal()->scene;
    return test::counts_of(test::best_processor(), scene, {2, 2}, fractal::Precision::perturbed);
  };
  EXPECT_NEAR(counts("'1e-5000'")[0] - counts("'1e-20'")[0], 2 * 4980 / std::log10(std::sqrt(32.0)), 6);
}

}  // namespace
}  // namespace phasor::io
