#include "app/document/edits.h"
#include "app/document/read_waves.h"
#include "app/io/scenes.h"
#include "app/io/toml.h"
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
  const waves::NamedMaterial* named = named_material(" Glass ");
  ASSERT_NE(named, nullptr);
  EXPECT_EQ(named->name, "glass");
  EXPECT_EQ(named_material(""), nullptr);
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
  EXPECT_EQ(scene.monitors[0].center.y, 1e-6);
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
  EXPECT_DOUBLE_EQ(cell, 21e-9);  // 633 / 1.5 / 20
  set_value(document, "source.0.wavelength", scalar("500 nm"));
  EXPECT_EQ(resolve(document, cell).waves()->scene.domain.cell, cell);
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

}  // namespace
}  // namespace phasor::document
