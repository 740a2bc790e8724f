#include "app/scene/files/links.h"

#include <gtest/gtest.h>
#include <zlib.h>

#include "app/scene/document/edits.h"
#include "app/scene/editing/lesson.h"
#include "app/scene/files/base64.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "tests/support/process.h"

namespace phasor::io {
namespace {

std::string value_in(const document::Document& scene, std::string_view key) {
  const document::Node* value = find_value(scene, key);
  return value ? value->text : "none";
}

std::string refusal_of(const std::string& fragment) {
  try {
    read_link(fragment);
  } catch (const InputError& error) {
    return error.what();
  }
  return "it was opened";
}

TEST(Links, NameABuiltInSceneOrLessonAndItsParameters) {
  EXPECT_EQ(value_in(read_link("scene=lens&n=1.7").document, "n"), "1.7");
  EXPECT_EQ(value_in(read_link("gap=2%20%C2%B5m&scene=Double-Slit&").document, "gap"), "2 µm");
  const Link lesson = read_link("scene=lesson-interference&gap=3um&step-4&present");
  EXPECT_EQ(lesson.step, 3U);
  EXPECT_TRUE(lesson.presenting && !lesson.embedded);
  int changed = 0;
  for (std::size_t i = 0; i < count_steps(lesson.document); ++i) {
    const std::string gap = value_in(read_step(lesson.document, i).scene.value_or(document::Document()), "gap");
    EXPECT_TRUE(gap == "3um" || gap == "none") << gap;
    changed += gap == "3um" ? 1 : 0;
  }
  EXPECT_GT(changed, 0);
  EXPECT_EQ(read_link("scene=lens&step-99").step, 0U);
  EXPECT_EQ(to_fragment({.document = load_built_in("lens"), .embedded = true}), "scene=lens&embed");
}

TEST(Links, CarryAllOfAFileAndOnlyLettersThatNeedNoQuoting) {
  for (const std::string name : {"editing-1.toml", "explorer-1.png", "lesson-1.toml", "waves-1.toml"}) {
    document::Document document = load_scene(PHASOR_SOURCE "/tests/app/samples/" + name);
    if (is_lesson(document)) document = edit::checked_lesson(document);
    document.origin = "波\"><b> 1.toml";
    document.root.set("title", document::words("</script><img src=x onerror=alert(1)> %41 & 波"));
    const std::string fragment = to_fragment({document});
    EXPECT_EQ(fragment.find_first_not_of(std::string(kBase64ForLinks) + "=:"), std::string::npos) << fragment;
    EXPECT_EQ(to_toml(read_link(fragment).document), to_toml(document));
    EXPECT_EQ(to_page(R"(<meta name="link" content="">)", {document}),
              R"(<meta name="link" content=")" + fragment + "\">");
  }
}

// Made with Python's zlib and base64.
TEST(Links, ASampleOfTheFirstFormOpens) {
  EXPECT_EQ(read_link("scene=mine:eJwrySzJSVWwVVAKyiwoyEktVuKKTsnPTczMi-UqzqwCyUQb6SgYxnIBAB9EDLA")
                .document.root.text_of("title"),
            "Ripples");
}

TEST(Links, OneThatIsWrongIsRefusedWithItsCause) {
  const std::string whole = to_fragment({load_scene("lens", {"n=1.6"})});
  const std::string zeros(40'000'000, '#');
  std::string bomb(100'000, '\0');
  uLongf size = bomb.size();
  ASSERT_EQ(compress(reinterpret_cast<Bytef*>(bomb.data()), &size, reinterpret_cast<const Bytef*>(zeros.data()),
                     zeros.size()),
            Z_OK);
  for (const auto& [fragment, cause] : std::vector<std::pair<std::string, std::string>>{
           {whole.substr(0, whole.size() - 9), "cut short"},
           {"scene=a:", "cut short"},
           {"scene=a:" + to_base64(bomb.substr(0, size), kBase64ForLinks), "limit of 4 MB"},
           {"scene=lense", "did you mean 'lens'"},
           {"scene=" PHASOR_SOURCE "/assets/empty.toml", "no built-in scene"},
           {"scene=lens&n", "needs a value"},
           {"scene=lesson-julia&nothing=1", "no step"},
           {"top", "names no scene"},
           {"scene=lens" + std::string(200, '&'), "100 parts"}})
    EXPECT_NE(refusal_of(fragment).find(cause), std::string::npos) << refusal_of(fragment);
}

TEST(Links, TheCommandPrintsOneAndChecksTheSceneFirst) {
  const auto link = [](const std::string& base, const std::string& setting) {
    test::Process process({test::phasor_program(), "link", "lens", "--base", base, "--set", setting});
    const int status = process.wait();
    return status == 0 ? process.out() : std::to_string(status);
  };
  const std::string printed = link("https://school.example/my site/#old", "n=1.7");
  ASSERT_TRUE(printed.starts_with("https://school.example/my%20site/#scene=lens:")) << printed;
  EXPECT_EQ(value_in(read_link(printed.substr(printed.find('#') + 1)).document, "n"), "1.7");
  EXPECT_EQ(link("https://school.example", "n=oops"), "2");
  EXPECT_EQ(link("school", "n=1.7"), "2");
}

}  // namespace
}  // namespace phasor::io
