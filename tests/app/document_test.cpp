#include "app/scene/document/edits.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "app/scene/files/variation.h"
#include "app/scene/schema/read_waves.h"
#include "sim/core/errors.h"
#include "tests/support/scenes.h"

namespace phasor::document {
namespace {

constexpr const char* kScene = R"(format = 1
kind = "waves"
[[parameter]]
name = "gap"
value = "2 um"
[domain]
size = ["8 um", "6 um"]
cell = "40 nm"
[[object]]
shape = "circle"
center = ["gap / 2", 0]
radius = "1 um"
material = "glass"
[[source]]
type = "point"
center = ["-2 um", 0]
wavelength = "633 nm"
[[monitor]]
type = "probe"
name = "behind"
center = ["3 um", 0]
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string error_of(const std::string& toml, const std::vector<std::string>& settings = {}) {
  try {
    test::setup_of(toml, settings);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Document, AMistakeNamesItsFileLineKeyAndCure) {
  const std::vector<std::array<std::string, 4>> cases{
      {"radius", "radios", "test.toml:12: object.0.radios:", "did you mean 'radius'"},
      {"shape", "shpae", "test.toml:10: object.0.shpae:", "did you mean 'shape'"},
      {"\"1 um\"", "\"1 GHz\"", "test.toml:12: object.0.radius:", "a length"},
      {"\"1 um\"", "-1", "test.toml:12: object.0.radius:", "above zero"},
      {"\"1 um\"", "nan", "test.toml:12: object.0.radius:", "finite"},
      {"\"1 um\"", "\"1,5 um\"", "test.toml:12: object.0.radius:", "decimal comma"},
      {"\"1 um\"", "1,5", "test.toml:12: radius:", "decimal comma"},
      {"\"1 um\"", "1 um", "test.toml:12: radius:", "in quotes"},
      {"\"1 um\"", "1 µm", "test.toml:12: radius:", "in quotes"},
      {"\"1 um\"", "45°", "test.toml:12: radius:", "in quotes"},
      {"radius", "radius÷", "test.toml:12:", "in quotes"},
      {"\"1 um\"", "“1 um”", "test.toml:12: radius:", "curly"},
      {"\"1 um\"", "‘1 um’", "test.toml:12: radius:", "curly"},
      {"\"1 um\"", "–1", "test.toml:12: radius:", "plain -"},
      {"\"1 um\"", ".5", "test.toml:12: radius:", "a digit before"},
      {"\"1 um\"", "1\nenabled = False", "test.toml:13: enabled:", "small letters"},
      {"\"1 um\"", "1\nradius = 2", "test.toml:13: radius:", "only once"},
      {"glass", "C:\\Users", "test.toml:13: material:", "with /"},
      {"\n", "\r", "test.toml:1:", "CR alone"},
      {"\"glass\"", "{ index = 0.1, mu = 100 }", "test.toml:13: object.0.material.index:", "at least"},
      {"\"2 um\"", "\"2 um\"\nslider = false\nstep = 'banana'", "test.toml:7: parameter.0.step:", "banana"},
      {"\"1 um\"", "\"skin_depth(1, 2 GHz, 1)\"", "test.toml:12: object.0.radius: value 2 of skin_depth()",
       "a frequency"},
      {"radius = \"1 um\"", "", "test.toml:9: object.0.radius:", "missing"},
      {"glass", "glas", "test.toml:13: object.0.material:", "did you mean 'glass'"},
      {"\"glass\"", "{ index = 2, epsilon = 4 }", "test.toml:13: object.0.material.index:", "not both"},
      {"format = 1", "format = 2\nnovelty = 1", "test.toml:1: format:", "newer Phasor"},
      {"\"waves\"", "\"wave\"", "test.toml:2: kind:", "did you mean 'waves'"},
      {"40 nm", "1 pm", "test.toml:8: domain.cell:", "limit"},
      {"633 nm", "50 nm", "test.toml:17: source.0.wavelength:", "two cells"},
      {"[[source]]", "[source]", "test.toml:14: source:", "double brackets"},
      {"behind", "../behind", "test.toml:20: monitor.0.name:", "no slash"},
  };
  for (const auto& [from, to, place, cure] : cases) {
    const std::string error = error_of(replaced(kScene, from, to));
    EXPECT_TRUE(error.starts_with(place) && error.find(cure) != std::string::npos) << error;
  }
}

TEST(Document, AFileAsPeopleSaveItMeansTheSame) {
  const waves::Scene clean = test::scene_of(kScene);
  const std::vector<std::pair<std::string, std::string>> habits{{"\n", "\r\n"},
                                                                {"format",
                                                                 "\xEF\xBB\xBF"
                                                                 "format"},
                                                                {" um", " µm"},
                                                                {" um", "μm"},
                                                                {"-2", "−2"},
                                                                {"circle", "Circle"},
                                                                {"glass", "GLASS"},
                                                                {"[domain]", "[Domain]"},
                                                                {"radius", "Radius"},
                                                                {" = ", "\t=\t"},
                                                                {"\"waves\"", "'Waves' # a comment"}};
  for (const auto& [from, to] : habits) EXPECT_EQ(test::scene_of(replaced(kScene, from, to)), clean) << to;
}

TEST(Document, AMaterialsNameIsFoundAsItWasTyped) {
  const waves::NamedMaterial* named = waves::named_material(" Glass ");
  ASSERT_NE(named, nullptr);
  EXPECT_EQ(named->name, "glass");
  EXPECT_EQ(waves::named_material(""), nullptr);
}

TEST(Document, SettingsReachEveryValue) {
  const waves::Scene scene = test::scene_of(
      kScene, {"gap=3um", "domain.cell=10nm", "source.0.phase=90", "source.0.frequency=400 THz",
               "object.0.material.epsilon=4", "domain.boundary.y=periodic", "monitor.behind.center.1=1um"});
  EXPECT_DOUBLE_EQ(scene.objects[0].shape.center.x, 1.5e-6);
  EXPECT_EQ(scene.domain.cell, 10e-9);
  EXPECT_DOUBLE_EQ(scene.sources[0].signal.phase, kPi / 2);
  EXPECT_EQ(scene.sources[0].signal.frequency, 400e12);
  EXPECT_EQ(scene.objects[0].material.epsilon, 4);
  EXPECT_EQ(scene.domain.x_boundary, waves::Boundary::absorbing);
  EXPECT_EQ(scene.domain.y_boundary, waves::Boundary::periodic);
  EXPECT_EQ(scene.monitors[0].path().at(0).y, 1e-6);
}

TEST(Document, AWrongSettingIsNamed) {
  EXPECT_EQ(error_of(kScene, {"domain.cel=1nm"}), "test.toml: --set domain.cel: unknown key; did you mean 'cell'?");
  EXPECT_NE(error_of(kScene, {"source.3.phase=1"}).find("no entry '3'"), std::string::npos);
  EXPECT_NE(error_of(kScene, {"gap"}).find("KEY=VALUE"), std::string::npos);
}

TEST(Document, WhatWouldMisleadGetsAWarningWithTheCure) {
  EXPECT_TRUE(test::setup_of(kScene).warnings.empty());
  const auto coarse = test::setup_of(kScene, {"domain.cell=70nm", "object.0.material=water"}).warnings;
  ASSERT_EQ(coarse.size(), 1U);
  EXPECT_NE(coarse[0].find("59 nm or less"), std::string::npos) << coarse[0];  // 633 / 1.333 / 8
  EXPECT_EQ(test::setup_of(kScene, {"monitor.0.type=far_field", "monitor.0.size=['3 um', '3 um']"}).warnings.size(),
            1U);
  const auto buried = test::setup_of(kScene, {"object.0.material=metal", "source.0.center.0=1um"}).warnings;
  ASSERT_EQ(buried.size(), 1U);
  EXPECT_NE(buried[0].find("source.0 is inside metal"), std::string::npos);
}

TEST(Document, AnAutomaticCellFollowsTheWavelengthButHoldsWhileRunning) {
  Document document = io::parse_document(replaced(kScene, "cell = \"40 nm\"", ""), "test.toml");
  const double cell = resolve(document).waves()->scene.domain.cell;
  EXPECT_DOUBLE_EQ(cell, 20e-9);  // 633 / 1.52 / 20, rounded down
  set_value(document, "source.0.wavelength", scalar("500 nm"));
  EXPECT_EQ(resolve(document, RunningCell{cell}).waves()->scene.domain.cell, cell);
}

TEST(Document, EveryBuiltInSceneIsCleanAndSurvivesSaving) {
  for (const EmbeddedFile& scene : built_in_scenes()) {
    const Document document = io::load_built_in(scene.name);
    EXPECT_EQ(resolve(document).warnings, std::vector<std::string>()) << scene.name;
    EXPECT_EQ(io::parse_document(io::to_toml(document), "saved").root, document.root) << scene.name;
  }
}

TEST(Document, SavingKeepsComments) {
  const std::string typed =
      "# Top\r\nformat = 1\ntitle = \"a \\\"# b\" # it's a title\ndescription = \'\'\'\n# text\'\'\'\n"
      "# Grid\n[domain]\ncell = 1 # fine\n[[source]] # lamp\ntype = 'point'\n# End";
  Document document = io::parse_document(typed, "typed");
  set_value(document, "domain.cell", scalar("2"));
  EXPECT_EQ(io::to_toml(document),
            "# Top\nformat = 1\n# it's a title\ntitle = \"a \\\"# b\"\ndescription = \"# text\"\n"
            "\n# Grid\n[domain]\n# fine\ncell = 2\n\n# lamp\n[[source]]\ntype = \"point\"\n# End\n");
}

TEST(Document, SavingKeepsTextAndDigits) {
  Document document = io::load_built_in("julia-classic");
  const std::string title = "100% \"λ\" \\ {} ## 光\nnext";
  const std::string digits = "-0.74364388703715870475219150611477";
  set_value(document, "title", words(title));
  set_value(document, "center", list({scalar(digits), scalar("1e-07")}));
  const Document saved = io::parse_document(io::to_toml(document), "saved");
  EXPECT_EQ(resolve(saved).title, title);
  EXPECT_EQ(find_value(saved, "center.0")->text, digits);
  EXPECT_EQ(saved.root, document.root);
}

TEST(Document, ASettingOrACheckThatWouldMisleadIsRefused) {
  for (const auto& [settings, cure] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"object.0.material=metal", "object.0.material.mu=1"}, "'metal' has no keys"},
           {{"object.0.center=[1, 2"}, "--set object.0.center:"},
           {{"check=[{name='a', measure='cycle(behind)', theory='2 um'}]"}, "check.0.theory: this is a length"},
           {{"check=[{name='a', measure='at(behind, 2 um)', theory=1}]"}, "a place in at(): this is a length"},
           {{"compare={setting='gap', value=1e-6, labels=[{}, {}]}"}, "two names"}}) {
    EXPECT_NE(error_of(kScene, settings).find(cure), std::string::npos) << error_of(kScene, settings);
  }
  EXPECT_NE(error_of("c = [0, 1]").find("kind = \"julia\""), std::string::npos);
  EXPECT_NE(error_of("kind = 'julia'\nsize = [10.7, 4]").find("whole number"), std::string::npos);
  EXPECT_NE(error_of(std::string("\xFF\xFEk\0i\0", 6)).find("UTF-16"), std::string::npos);
  EXPECT_THROW(io::parse_variation("gap=2:6um", {}), InputError);
  EXPECT_EQ(io::parse_variation("gap=0:6um", {}).to, 6e-6);
  EXPECT_EQ(test::setup_of(kScene, {"title='A'"}).title, "A");
  EXPECT_EQ(error_of(replaced(kScene, "gap", "checker"), {"compare={setting='checker', value='1 um'}"}), "no error");
  EXPECT_EQ(error_of(kScene, {"parameter.0.min=5um"}), "no error");
}

TEST(Document, UnquotedDigitsAreKeptWhereverAPlaceIs) {
  const std::string digits = "0.123456789012345678901234567890123";
  const Document document = io::parse_document(
      replaced("kind = 'julia'\nbookmark = [{ name = 'éλ', center = [0, @] }]\n[inset]\ncenter = [@, 0]", "@", digits),
      "a");
  EXPECT_EQ(find_value(document, "bookmark.0.center.1")->text, digits);
  EXPECT_EQ(find_value(document, "inset.center.0")->text, digits);
}

}  // namespace
}  // namespace phasor::document
