#include <fmt/format.h>

#include <set>

#include "app/engine/pictures.h"
#include "app/julia/fractal_edits.h"
#include "app/scene/files/files.h"
#include "app/scene/files/palettes.h"
#include "app/scene/files/png.h"
#include "app/scene/files/png_scene.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "tests/support/open_scene.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::edit {
namespace {

using document::FractalRequest;
using picture::FractalPicture;
using picture::Pixel;
using Settings = std::vector<std::string>;
using ExplorerGpu = test::NeedsGpu;

constexpr picture::Size kSize{131, 77};

FractalRequest request_for(const std::string& name, const Settings& settings = {}) {
  FractalRequest request = *resolve(io::load_scene(name, settings)).fractal();
  request.size = kSize;
  return request;
}

std::vector<Pixel> finished(FractalPicture& picture, const FractalRequest& request) {
  for (picture.request(request); !picture.finished();) picture.work();
  return picture.pixels();
}

std::vector<Pixel> drawn(const FractalRequest& request, Processor& processor = test::best_processor()) {
  picture::FractalPicture fractal(processor, 0);
  for (fractal.request(request); !fractal.finished();) fractal.work();
  return fractal.pixels();
}

std::size_t colours_in(const std::vector<Pixel>& pixels) { return std::set(pixels.begin(), pixels.end()).size(); }

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

void type(Workspace& workspace, const std::string& text) {
  workspace.edit(
      [&](Document& document, const document::Setup& setup) { set_formula(document, setup, "formula", text); });
  workspace.commit();
}

TEST(FractalPicture, RestingSmoothsTheEdges) {
  EXPECT_EQ(colours_in(drawn(request_for("julia-classic"))), 2U);
  EXPECT_GT(colours_in(drawn(request_for("julia-classic", {"antialias=true"}))), 10U);
}

TEST(FractalPicture, RecolouringIteratesNothingAndGivesThePictureOfAFreshStart) {
  FractalPicture reused(test::best_processor());
  std::set<std::vector<Pixel>> pictures{finished(reused, request_for("julia-rabbit"))};
  for (const char* setting :
       {"palette=ice", "colour.method=escape_time", "colour.relief=1", "colour.offset=0.3", "colour.density=3",
        "colour.interior=period", R"(palette=["#102030", [0.2, "#ffffff"]])"}) {
    const FractalRequest request = request_for("julia-rabbit", {setting});
    const std::vector<Pixel> pixels = finished(reused, request);
    EXPECT_EQ(pixels, drawn(request)) << setting;
    EXPECT_TRUE(pictures.insert(pixels).second) << setting;
  }
  EXPECT_EQ(reused.samples_iterated(), FractalPicture::kSamples);
}

TEST(FractalPicture, TheInsideTakesAHueForEachPeriod) {
  const auto hue_at = [](const char* c) {
    return drawn(request_for("mandelbrot", {fmt::format("center={}", c), "height=0.001"})).front();
  };
  EXPECT_EQ(hue_at("[0.1, 0.2]"), hue_at("[-0.5, 0.1]"));
  EXPECT_EQ(hue_at("[-0.12, 0.74]"), hue_at("[-1.756, 0]"));
  EXPECT_EQ(
      (std::set{hue_at("[0.1, 0.2]"), hue_at("[-1.05, 0.1]"), hue_at("[-0.12, 0.74]"), hue_at("[-1.31, 0]")}).size(),
      4U);
}

TEST(FractalPicture, NewtonsBasinsHaveThreeHuesThatDarkenTowardsTheirEdges) {
  const std::vector<Pixel> pixels = drawn(request_for("julia-rabbit", {"formula=z-(z^3-1)/(3z^2)", "height=3"}));
  const auto at = [&](Vec2 z) {
    return picture::to_colour(
        pixels[static_cast<int>(38.5 - z.y * 77 / 3) * kSize.width + static_cast<int>(65.5 + z.x * 77 / 3)]);
  };
  EXPECT_GT(at({1, 0}).r, at({1, 0}).g + 100);
  EXPECT_GT(at({-0.5, 0.866}).b, at({-0.5, 0.866}).r + 100);
  EXPECT_GT(at({-0.5, -0.866}).g, at({-0.5, -0.866}).b + 100);
  EXPECT_LT(at({0.2, 0}).r, 0.6 * at({1, 0}).r);
}

TEST(FractalPicture, ItFillsInAndTellsUndecidedPixelsFromTheInside) {
  FractalPicture picture(test::best_processor());
  picture.request(request_for("julia-dust", {"c=[0.2500001, 0]", "antialias=false"}));
  ASSERT_TRUE(picture.refine(10));
  EXPECT_GT(picture.tally().undecided_share(), 0.2);
  const Pixel undecided = picture.pixels()[kSize.pixels() / 2];
  EXPECT_NE(undecided, drawn(request_for("julia-dust", {"c=[0, 0]"}))[kSize.pixels() / 2]);
  while (!picture.finished()) picture.refine(10);
  EXPECT_EQ(picture.tally().undecided, 0);
  EXPECT_GT(picture.tally().limit, 9934);  // π/√ε
  EXPECT_NE(picture.pixels()[kSize.pixels() / 2], undecided);
}

// The last two are on either side of the change from doubles to perturbation.
TEST(FractalPicture, EachWayOfIteratingMeasuresTheSameTraps) {
  const auto difference = [](const Settings& one, const Settings& other) {
    const std::vector<Pixel> a = drawn(request_for("julia-dragon", one));
    const std::vector<Pixel> b = drawn(request_for("julia-dragon", other));
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += std::abs(picture::to_colour(a[i]).g - picture::to_colour(b[i]).g);
    return sum / static_cast<double>(a.size());
  };
  EXPECT_LT(difference({}, {"formula=z*(z - 1) + z + c"}), 1);
  EXPECT_LT(
      difference({"c=[0, 1]", "center=[0, 1]", "height=7.71e-12"}, {"c=[0, 1]", "center=[0, 1]", "height=7.699e-12"}),
      1);
}

TEST(Explorer, RootsTakeTheFormulasPlaceAndGiveItBack) {
  test::OpenScene workspace(io::load_built_in("deep-100"));
  type(workspace, "z^2 + a*c");
  const auto type_roots = [&](const std::string& text) {
    workspace.edit([&](Document& document, const document::Setup& setup) { set_roots(document, setup, text); });
    workspace.commit();
  };
  type_roots(" 1, −2i ,0.5 + i,");
  EXPECT_EQ(workspace.setup().fractal()->scene.roots, (std::vector<Vec2>{{1, 0}, {0, -2}, {0.5, 1}}));
  EXPECT_TRUE(workspace.setup().sliders.empty());
  for (const char* wrong : {"1", "1, z", "1, 2j"}) type_roots(wrong);
  EXPECT_EQ(roots_text(workspace.now().document), "1, −2i, 0.5 + i");
  workspace.set("roots", document::list({point_node({1, -0.5}, 0.1), point_node({0, 2}, 0.1)}));
  workspace.commit();
  EXPECT_EQ(roots_text(workspace.now().document), "1-0.5i, 0+2i");
  type(workspace, "z^3 + c");
  EXPECT_EQ(workspace.setup().fractal()->scene.power(), 3);
}

TEST(FractalPicture, AViewThatIsDroppedLeavesNoTraceInTheNext) {
  FractalPicture picture(test::best_processor());
  for (const char* name : {"deep-1000", "julia-sine", "julia-dragon", "deep-minibrot"}) {
    picture.request(request_for(name), 1e-5);
    picture.work();
  }
  EXPECT_EQ(finished(picture, request_for("julia-dust")), drawn(request_for("julia-dust")));
}

TEST_F(ExplorerGpu, EveryColouringLooksAsOnTheCpu) {
  for (const char* name : {"julia-dragon", "julia-airplane", "julia-cauliflower", "mandelbrot", "deep-1000",
                           "newton-roots", "newton-fails", "riemann-sphere"}) {
    const std::vector<Pixel> gpu = drawn(request_for(name));
    const std::vector<Pixel> cpu = drawn(request_for(name), test::cpu());
    double difference = 0;
    for (std::size_t i = 0; i < gpu.size(); ++i)
      difference += std::abs(picture::to_colour(gpu[i]).g - picture::to_colour(cpu[i]).g);
    EXPECT_LT(difference / kSize.pixels(), 0.5) << name;
  }
}

TEST(Explorer, ASavedDeepViewKeepsEveryDigit) {
  test::OpenScene workspace(io::load_built_in("deep-1000"));
  fractal::FractalScene view = workspace.setup().fractal()->scene;
  view.center = view.center.moved({0.123, -0.456}, view.height);
  workspace.edit([&](Document& document, const document::Setup& /*setup*/) { set_view(document, false, view); });
  workspace.commit();
  const test::TemporaryFolder folder;
  io::write_file(folder / "deep.toml", workspace.text());
  const fractal::FractalScene opened = request_for(folder / "deep.toml").scene;
  EXPECT_EQ(opened, workspace.setup().fractal()->scene);
  EXPECT_LT(length(opened.center.steps_from(view.center, view.height)), 1e-6);
}

TEST(Explorer, DigitsWithoutQuotesCountToo) {
  const auto scene = [](const char* quote) {
    return test::setup_of(fmt::format("\xEF\xBB\xBF"
                                      "center = [{0}-0.743643887037158704752191506114774{0}, 0.1]\r\n"
                                      "kind = 'mandelbrot'\r\nheight = {0}1e-400{0}\r\n",
                                      quote))
        .fractal()
        ->scene;
  };
  EXPECT_EQ(scene(""), scene("'"));
  EXPECT_EQ(scene("").height.with_digits(3), "1e-400");
}

TEST(Explorer, LimitsAreNamed) {
  for (const auto& [settings, words] : std::vector<std::pair<Settings, std::string>>{
           {{"height=1e-5001"}, "at least 1e-5000"},
           {{"height=0"}, "at least 1e-5000"},
           {{"formula=z^3 + c", "height=1e-13"}, "where the zoom ends"},
           {{"c=['0." + std::string(13000, '1') + "', 0]"}, "the limit is 12000"},
           {{"start=z"}, "cannot use z"},
           {{"roots=[1]"}, "2 to 16 roots"},
           {{"roots=[1, 2]", "formula=z^3"}, "either roots or formula"},
           {{"palette=[]"}, "1 to 1024 colours"},
           {{"palette=missing.map"}, "cannot read"},
           {{"travel.path=drawn"}, "travel.points"}}) {
    const std::string message = error_of([&] { request_for("julia-rabbit", settings); });
    EXPECT_NE(message.find(words), std::string::npos) << message;
  }
}

TEST(Explorer, APictureCarriesItsScene) {
  const test::TemporaryFolder folder;
  const Document scene = io::load_scene("deep-1000", {"title=Λαγός 兔", "antialias=false"});
  engine::print_fractal(test::best_processor(), scene, kSize, folder / "a.PNG").finish();
  const Document opened = io::load_scene(folder / "a.PNG");
  EXPECT_EQ(opened.root.text_of("title"), "Λαγός 兔");
  const FractalRequest request = *resolve(opened).fractal();
  EXPECT_EQ(request, request_for("deep-1000", {"antialias=false"}));
  const std::string png = test::contents_of(folder / "a.PNG");
  EXPECT_EQ(io::to_png(drawn(request), kSize, opened), png);
  EXPECT_EQ(test::OpenScene(opened).file().path(), "");

  std::string damaged = png;
  damaged[png.find("center") + 20] ^= 1;
  for (const std::string& bytes : {damaged, png.substr(0, 200)})
    EXPECT_EQ(error_of([&] { io::scene_in_png(bytes, "a.png"); }), "a.png: the scene in this PNG is damaged");
  EXPECT_EQ(io::scene_in_png(io::to_png(drawn(request), kSize), "a.png"), std::nullopt);
}

TEST(Explorer, ACancelledPictureLeavesNoFile) {
  const test::TemporaryFolder folder;
  {
    const engine::BackgroundJob<picture::FractalPicture::Tally> job(Backend::cpu, [&](Processor& processor) {
      return engine::print_fractal(processor, io::load_built_in("deep-100"), {2000, 1500}, folder / "a.png");
    });
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder / ""));
}

TEST(Explorer, AMistakeLeavesTheSceneAsItWas) {
  test::OpenScene workspace(io::load_built_in("julia-rabbit"));
  const auto before = workspace.now().setup;
  EXPECT_EQ(find_mistake(*before, "formula", "z+i=c").value_or(Mistake("", {})).place.begin, 3U);
  type(workspace, "z+i=c");
  EXPECT_EQ(workspace.now().setup, before);
}

TEST(Explorer, LettersComeAndGoWithTheFormula) {
  test::OpenScene workspace(io::load_built_in("deep-100"));
  type(workspace, "z^2 + c + a/z^2 + b");
  ASSERT_EQ(workspace.setup().sliders.size(), 2U);
  EXPECT_GT(workspace.setup().fractal()->scene.height, 1);
  workspace.set("b", "0.7");
  type(workspace, "z^2 + b*c");
  ASSERT_EQ(workspace.setup().sliders.size(), 1U);
  EXPECT_EQ(workspace.setup().sliders[0].value.value, 0.7);
  type(workspace, "Z*Z + C");
  EXPECT_TRUE(workspace.setup().sliders.empty());
  EXPECT_FALSE(workspace.setup().fractal()->scene.formula);
}

TEST(Explorer, ATypedPowerAndAChosenOneGiveTheSamePicture) {
  EXPECT_EQ(drawn(request_for("julia-rabbit", {"formula=z^6 + c"})),
            drawn(request_for("julia-rabbit", {"formula=z^n + c", "n=6"})));
}

TEST(Explorer, SwappingAndBookmarksKeepBothViews) {
  test::OpenScene workspace(io::load_built_in("deep-100"));
  const document::FractalSetup first = *workspace.setup().fractal();
  workspace.edit([](Document& document, const document::Setup& setup) {
    add_bookmark(document, "down here", place_of(document));
    swap_panes(document, *setup.fractal());
  });
  workspace.commit();
  EXPECT_EQ(workspace.setup().fractal()->inset.scene, first.scene);
  EXPECT_TRUE(workspace.setup().fractal()->scene.mandelbrot);
  EXPECT_TRUE(workspace.edited());
  workspace.set("c", point_node({0.3, 0.1}, 0.01));
  workspace.edit([](Document& document, const document::Setup& setup) {
    go_to(document, *setup.fractal(), Node(document.root.find("bookmark")->children[0]));
  });
  workspace.commit();
  EXPECT_EQ(workspace.setup().fractal()->scene, first.scene);
}

TEST(Explorer, TheTrailGoesBackAndForward) {
  Trail trail;
  for (const char* name : {"a", "b", "b", "c"}) trail.rest_at(document::words(name));
  EXPECT_EQ(trail.go(-1).text, "b");
  EXPECT_EQ(trail.go(-1).text, "a");
  EXPECT_FALSE(trail.can_go(-1));
  trail.rest_at(document::words("a"));
  EXPECT_EQ(trail.go(1).text, "b");
  trail.rest_at(document::words("d"));
  EXPECT_FALSE(trail.can_go(1));
}

TEST(Palette, FilesAsTheyAreFoundLoad) {
  const Node clean = io::parse_palette("0 0 0\n255 128 7\n", "clean");
  EXPECT_EQ(io::inline_toml(clean), R"(["#000000", "#ff8007"])");
  for (const char* text : {"  0   0   0  by 1 author\r\n256 128 007 ; orange\r\n\r\n\x1A", "0 0 0\r255\t128\t7",
                           "\xEF\xBB\xBFGIMP Palette\nName: Sun 2\nColumns: 4\n#\n  0 0 0\tBlack\n255 128 7\tOrange\n"})
    EXPECT_EQ(io::parse_palette(text, "found"), clean) << text;
  for (const std::size_t rows : {16U, 356U}) {
    std::string text;
    for (std::size_t row = 0; row < rows; ++row) text += fmt::format("{} 0 0\r\n", row % 257);
    EXPECT_EQ(io::parse_palette(text, "rows").children.size(), rows);
  }
  for (const char* text : {"0 0 0\r\n1 2\r\n", "0 0 0\n300 0 0", "0 0 0\n0.5 0.5 0.5", "0 0 0\n1 -2 3"})
    EXPECT_TRUE(error_of([&] { io::parse_palette(text, "a.map"); }).starts_with("a.map:2: a colour is")) << text;
}

TEST(Palette, ASavedSceneNeedsItsFileNoMore) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "maps/Sun.MAP", "255 0 0\n0 0 255\n");
  io::write_file(folder / "a.toml", "kind = 'julia'\npalette = 'maps/Sun.MAP'\n");
  const std::string saved = io::to_toml(io::load_scene(folder / "a.toml"));
  EXPECT_EQ(test::setup_of(saved).fractal()->look.ramp, (picture::Ramp{{0, 0xff0000ff}, {0.5F, 0xffff0000}}));
}

}  // namespace
}  // namespace phasor::edit
