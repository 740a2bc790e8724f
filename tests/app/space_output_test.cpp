#include <cstring>

#include "app/engine/figures.h"
#include "app/engine/space_pictures.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/vti.h"
#include "app/scene/space/extrude.h"
#include "sim/waves/solver/finish.h"
#include "tests/support/process.h"
#include "tests/support/space.h"

namespace phasor::engine {
namespace {

TEST(SpaceOutput, AVtiFileHasEachPointsVectorWithXFastest) {
  const std::vector<float> field{1, 2, 10, 20, 100, 200};
  const std::string file = io::to_vti(field, {2, 1, 1}, {0.5, 2, 3});
  EXPECT_NE(file.find(R"(WholeExtent="0 1 0 0 0 0" Origin="-0.25 0 0" Spacing="0.5 2 3")"), std::string::npos);
  std::array<float, 6> stored{};
  std::memcpy(stored.data(), &file[file.find("\n_") + 2 + sizeof(std::uint64_t)], sizeof stored);
  EXPECT_EQ(stored, (std::array<float, 6>{1, 10, 100, 2, 20, 200}));
}

constexpr const char* kSlidingGlass = R"toml(
  parameter = [{ name = "n", value = 1.5, min = 1, max = 2, step = 0.5 }]
  domain = { size = [1, 1, 1], boundary = { y = "periodic", z = "periodic" } }
  view = { plot_against = "n" }
  object = [{ shape = "box", center = [1, 0, 0], size = [2, 9, 9], material = { index = "n" } }]
  source = [{ type = "plane", wavelength = 1 }]
  monitor = [{ type = "flux", name = "through", center = [0.3, 0, 0], size = [0, 1, 1] }])toml";

TEST(SpaceOutput, AReadingIsPlottedAgainstASlider) {
  const auto plot = finished_sweep(test::best_processor().backend(), io::parse_scene(kSlidingGlass, "glass")).finish();
  EXPECT_EQ(plot->curve.name, "through.power");
  ASSERT_EQ(plot->curve.x.values, (std::vector{1.0, 1.5, 2.0}));
  for (std::size_t i = 0; const double n : plot->curve.x.values)
    EXPECT_NEAR(2 * kVacuumImpedance * plot->curve.y[0].values[i++], 4 * n / ((1 + n) * (1 + n)), 0.01);
}

TEST(SpaceOutput, AFigureHasItsPictureItsCardAndItsSweep) {
  const test::TemporaryFolder folder;
  const std::string text =
      std::string(kSlidingGlass) +
      "\ntitle = 'Into glass'\ncheck = [{ name = 'Sent on', measure = '753.5 * at(through, c / 1 m)', theory = 0.96 }]";
  print_space(test::best_processor(), io::parse_scene(text, "glass"), {{960, 540}}, true, folder / "a.svg").finish();
  const std::string svg = test::contents_of(folder / "a.svg");
  for (const char* part : {"Into glass", "Sent on", "data:image/png"})
    EXPECT_NE(svg.find(part), std::string::npos) << part;
}

// A row of rods is the same in both, so the flat solver is the reference.
TEST(Extrude, ASlantedGratingPassesWhatItDoesInTwoDimensions) {
  for (const std::string polarization : {"Ez", "Hz"}) {
    document::Document flat = io::parse_scene(R"(
      parameter = [{ name = "a", value = "20 deg" }]
      domain = { size = [1.4, 0.6], cell = 0.02, boundary = { y = "periodic" } }
      object = [{ shape = "ellipse", center = [0, 0.1], size = [0.5, 0.3], angle = 30, material = { index = 1.8 } }]
      source = [{ type = "plane", angle = "a", wavelength = 1 }]
      monitor = [{ type = "flux", name = "out", from = [0.6, -0.3], to = [0.6, 0.3] }])",
                                              "rods");
    io::apply_setting(flat, "domain.polarization=" + polarization);
    auto [deep, left_out] = extruded(flat);
    io::apply_setting(deep, "domain.cell=0.025");
    EXPECT_EQ(left_out, std::vector<std::string>());
    const document::Setup setup = resolve(deep);
    const double for_a_metre =
        principal(finish(test::best_processor(), resolve(flat).waves()->scene).readings[0]).y[0].values[0];
    EXPECT_NEAR(test::Finished(setup).curve(0).y[0].values[0] / setup.space()->scene.size.z / for_a_metre, 1, 0.01)
        << polarization;
  }
}

TEST(Extrude, WhatHasNoTwinIsNamedAndTheRestIsKept) {
  const auto [deep, left_out] = extruded(io::parse_scene(R"(
    domain = { size = [4, 3] }
    object = [{ shape = "circle", center = [1, 0], radius = 0.3, material = { chi2 = 1e-3 } },
              { shape = "slits", center = [0, 0], size = [0.1, 3], count = 2, width = 0.3, spacing = 1, material = "metal" }]
    source = [{ type = "point", center = [-1, 0.5], wavelength = 1 }, { type = "line", from = [-1.5, -1], to = [-1.5, 1], wavelength = 1 }]
    monitor = [{ type = "energy", name = "e" }, { type = "probe", name = "p", center = [1, 1] }]
    label = [{ text = "A", center = [0, 0] }])",
                                                         "flat"));
  EXPECT_EQ(left_out, (std::vector<std::string>{"object.0", "monitor.0", "every label"}));
  const waves3d::Scene scene = resolve(deep).space()->scene;
  EXPECT_EQ(scene.sources.at(0).kind, decltype(waves3d::Source::kind)(waves3d::Dipole{{-1, 0.5, 0}, {0, 0, 1}}));
  EXPECT_EQ(std::get<waves3d::Beam>(scene.sources.at(1).kind).direction, Vec3::along(0));
  EXPECT_DOUBLE_EQ(scene.objects.at(0).solid.bounds().size().z, scene.size.z);
  EXPECT_THROW(extruded(deep), InputError);
}

// Hertz's lines are the contours of sin²θ·(cos(kr − ωt) − sin(kr − ωt)/kr), whatever the phase.
TEST(SpacePicture, FieldLinesAreHertzs) {
  const document::Setup setup = test::setup_of(R"(
    domain = { size = [3, 1, 3], cell = 0.05 }
    source = [{ type = "dipole", center = [0, 0, 0], wavelength = 1 }])");
  waves3d::Run run(test::best_processor(), setup.space()->scene);
  run.advance(run.grid().steps_in(8 / run.scene().frequency()));
  const auto lines = volume::FieldLines(test::best_processor()).find(run, 1);
  EXPECT_GE(lines.size(), 20U);
  double least = HUGE_VAL;
  for (int degrees = 0; degrees < 180; degrees += 2) {
    const auto level = [&](Vec3 place) {
      const double kr = kTwoPi * length(place);
      const double phase = kr + degrees * kDegree;
      return std::pow(place.x / length(place), 2) * (std::cos(phase) - std::sin(phase) / kr);
    };
    double worst = 0;
    for (const volume::FieldLines::Line& line : lines) {
      for (const Vec3 place : line.places) {
        if (length(place) > 0.3) worst = std::max(worst, std::abs(level(place) - level(line.places[0])));
      }
    }
    least = std::min(least, worst);
  }
  EXPECT_LT(least, 0.07) << "neighbours are 0.2 apart";
}

}  // namespace
}  // namespace phasor::engine
