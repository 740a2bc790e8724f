#include "app/engine/figures.h"
#include "app/engine/reading_sweep.h"
#include "app/scene/files/files.h"
#include "app/scene/files/pictures/formats.h"
#include "app/scene/files/scenes.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::engine {
namespace {

std::string rendered_figure(std::vector<std::string> arguments, const std::string& name) {
  const test::TemporaryFolder folder;
  arguments.insert(arguments.begin(), {test::phasor_program(), "render", "--figure", "-o", folder / name});
  test::Process render(arguments);
  EXPECT_EQ(render.wait(), 0) << render.err();
  return test::contents_of(folder / name);
}

constexpr const char* kLabelled = R"(
  title = "Rods & <cones>"
  domain = { size = ["8 um", "4 um"] }
  object = [{ shape = "circle", center = [0, 0], radius = "0.6 um", material = "glass" }]
  source = [{ type = "plane", wavelength = "1 um" }]
  monitor = [{ type = "screen", name = "behind", from = ["3 um", "-2 um"], to = ["3 um", "2 um"] }]
  label = [{ text = "<b>50% of π</b>", center = ["-2 um", "1 um"] }])";

TEST(Figure, AsSvgKeepsItsTextAndCurvesAsVectors) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "a.toml", kLabelled);
  const std::string svg = rendered_figure({folder / "a.toml"}, "a.svg");
  for (const char* part :
       {"&#60;b&#62;50% of π&#60;/b&#62;</text>", "behind</text>", "µm</text>", "V/m", "<polyline", "<image"})
    EXPECT_NE(svg.find(part), std::string::npos) << part;
  EXPECT_EQ(svg.find("<b>"), std::string::npos);
  EXPECT_EQ(svg.find("<image"), svg.rfind("<image")) << "only the field is pixels";
}

TEST(Figure, HasTheSizeAskedForAndItsPlotUnderThePicture) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "a.toml", kLabelled);
  for (const auto& [asked, width] : {std::pair("400x300", 400), {"3000x2000", 3000}}) {
    const auto [size, pixels] = io::decode_picture(rendered_figure({folder / "a.toml", "--size", asked}, "a.png"));
    EXPECT_EQ(size.width, width);
    const auto is_green = [](picture::Pixel pixel) {
      const picture::Colour colour = picture::to_colour(pixel);
      return colour.g > 120 && colour.g > 1.5 * colour.r;
    };
    EXPECT_GT(std::ranges::count_if(std::span(pixels).last(pixels.size() / 4), is_green), width / 4) << asked;
  }
}

TEST(ReadingSweep, DrawsFresnelsCurveFromTheField) {
  const document::Document scene = io::parse_scene(R"toml(
    parameter = [{ name = "n", value = 1.5, min = 1.2, max = 3 }]
    domain = { size = [3, 0.1], cell = 0.005, boundary = { x = "absorbing", y = "periodic" } }
    object = [{ shape = "rectangle", center = [2, 0], size = [4, 1], material = { index = "n" } }]
    source = [{ type = "plane", wavelength = 1 }]
    monitor = [{ type = "flux", name = "back", from = [-1, -0.05], to = [-1, 0.05], measure = "reflection" }]
    check = [{ name = "Reflected", measure = "at(back)", theory = "n / 100" }]
    view = { plot_against = "n" })toml",
                                                   "test");
  const auto plot = finished_sweep(Backend::cpu, scene).finish();
  ASSERT_EQ(plot->curve.x.values.size(), 30U);
  for (std::size_t i = 0; i < 30; ++i) {
    const double n = 1.2 + 1.8 * static_cast<double>(i) / 29;
    EXPECT_NEAR(plot->curve.x.values[i], n, 1e-6);
    EXPECT_NEAR(plot->curve.y[0].values[i] / std::pow((n - 1) / (n + 1), 2), 1, 0.01) << n;
    EXPECT_NEAR(plot->theory.at(i), n / 100, 1e-6) << "a wrong theory does not reach the measured curve";
  }
}

}  // namespace

}  // namespace phasor::engine
