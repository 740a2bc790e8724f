#include <fmt/format.h>

#include "app/engine/wave_player.h"
#include "app/scene/editing/lesson.h"
#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "tests/support/open_scene.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::edit {
namespace {

Lesson course_of(const std::string& text) { return Lesson(checked_lesson(io::parse_scene(text, "a.toml"))); }
Document scene_of(const Document& lesson, std::size_t step) {
  return io::read_step(lesson, step).scene.value_or(Document{});
}

TEST(Lessons, EachBuiltInStepHasWordsAndNoWarning) {
  EXPECT_EQ(std::ssize(built_in_lessons()),
            std::ranges::distance(std::filesystem::directory_iterator(PHASOR_SOURCE "/assets/lessons")));
  for (const EmbeddedFile& file : built_in_lessons()) {
    const Document lesson = checked_lesson(io::load_scene(std::string(file.name)));
    EXPECT_GE(io::count_steps(lesson), 9U);
    for (std::size_t i = 0; i < io::count_steps(lesson); ++i) {
      const io::Step step = io::read_step(lesson, i);
      EXPECT_FALSE(step.caption.empty());
      EXPECT_TRUE(!step.scene || resolve(*step.scene).warnings.empty()) << file.name << i;
    }
  }
}

TEST(Format, ASampleLessonOfVersionOneOpensWholeAndIsSavedAsOneFile) {
  const std::string saved =
      io::to_toml(checked_lesson(io::load_scene(PHASOR_SOURCE "/tests/app/samples/lesson-1.toml")));
  EXPECT_NE(saved.find("# A comment.\n[[step]]"), std::string::npos);
  const Document lesson = course_of(saved).document();
  EXPECT_EQ(lesson.root.text_of("title"), "Κύματα, ondes, 波");
  EXPECT_EQ(io::read_step(lesson, 0).answer, "The fringes spread.");
  EXPECT_EQ(resolve(scene_of(lesson, 0)).scope.values.at("gap").value, 2e-6);
  EXPECT_EQ(resolve(scene_of(lesson, 1)).fractal()->scene.c.x.with_digits(38),
            "-0.12256116687665361997524555182073565405");
  EXPECT_EQ(resolve(scene_of(lesson, 2)).fractal()->scene.iterations, 200);
  EXPECT_EQ(io::read_step(lesson, 3).page, document::LabPage::launch);
  EXPECT_EQ(io::read_step(lesson, 4).code, "__global__ void k(int* a) { *a = 1; }\n");
}

TEST(Lessons, AnyTextAndAnySceneComeBackAsTheyWere) {
  for (const std::string text : {"干涉 é ω", "''' \"\"\" \\ %s {} ## #\n", "\n\ttwo\r\nlines'\n", "a\n'\n"}) {
    Document scene = io::load_scene(PHASOR_SOURCE "/tests/app/samples/editing-1.toml");
    scene.root.set("description", document::words(text));
    Lesson course;
    course.add_step({.scene = scene});
    course.set_text("caption", text);
    course.add_step({.code = text});
    const Document again = course_of(io::to_toml(course.document())).document();
    EXPECT_EQ(io::read_step(again, 0).caption, text);
    EXPECT_EQ(scene_of(again, 0).root, scene.root);
    EXPECT_EQ(io::read_step(again, 1).code, text);
  }
}

TEST(Lessons, AQuestionIsAnsweredFirstAndStepsCanBeRearranged) {
  Lesson course =
      course_of("kind='lesson'\nstep=[{kernel='race', caption='a', answer='!'}, {kernel='yee', caption='b'}]");
  EXPECT_TRUE(course.is_asking());
  course.answer();
  EXPECT_FALSE(course.is_asking());
  for (const std::size_t step : {1, 2}) course.go_to(step);
  EXPECT_TRUE(course.at() == 1 && !course.edited());
  course.move_step(-1);
  course.remove_step();
  EXPECT_EQ(course.text("caption"), "a");
  course.undo();
  EXPECT_EQ(course.text("caption"), "b");
  EXPECT_TRUE(course.at() == 0 && course.edited());
  while (course.steps() < document::schema().step.self.most_entries) course.add_step({.kernel = "yee"});
  EXPECT_THROW(course.add_step({.kernel = "yee"}), InputError);
  EXPECT_EQ(course.steps(), document::schema().step.self.most_entries);
}

TEST(Lessons, AMistakeIsNamedWithItsLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "at least one [[step]]"},
           {"format=2", "newer Phasor"},
           {"[[step]]\ncaption='a'", "a.toml:2: step.0.scene: a step needs just one of"},
           {"[[step]]\nscene='dubble-slit'", "did you mean 'double-slit'"},
           {"[[step]]\nscene='lesson-gpu'", "this is a lesson"},
           {"[[step]]\nkernel='rase'", "a.toml:3: step.0.kernel: there is no such example; did you mean 'race'"},
           {"[[step]]\nscene='lens'\nset=['n=-2']", "a.toml:4: step.0.set"},
           {"[[step]]\nscene='''\nkind='julia'\nhieght=1\n'''", "a.toml:5: hieght"}}) {
    try {
      course_of("kind='lesson'\n" + text);
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(message), std::string::npos) << error.what();
    }
  }
}

TEST(Repeat, APulseComesAgainAndItsCheckStands) {
  const auto setup = std::make_shared<const document::Setup>(
      resolve(io::load_scene("pulse-on-glass", {"view.speed=7", "domain.cell=20nm", "view.repeat=true"})));
  engine::WavePlayer player(test::cpu());
  std::vector<picture::Pixel> pixels(64);
  int repeats = 0;
  double time = 0;
  for (int frame = 0; frame < 300; ++frame) {
    engine::WaveReport report;
    player.serve({.setup = setup, .seconds = 1.0 / 30, .exact = true, .room = {8, 8}}, pixels.data(), report);
    repeats += report.time < time ? 1 : 0;
    time = report.time;
    const figure::CheckReading& check = report.runs[0].measured->checks.at(0);
    EXPECT_TRUE(repeats < 2 || (check.steady && std::abs(check.measured - 0.04) < 0.004)) << frame;
  }
  EXPECT_GE(repeats, 3);
}

TEST(Lessons, FindEveryFileBesideThemselves) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "c=i.toml", "kind = 'julia'\nc = [0, 1]");
  io::write_file(folder / "two.map", "255 0 0\n0 0 255\n");
  io::write_file(folder / "a.toml", "kind = 'lesson'\nstep = [{ scene = 'c=i.toml', set = ['palette=two.map'] }]");
  const Document scene = scene_of(io::load_scene(folder / "a.toml"), 0);
  EXPECT_EQ(resolve(scene).fractal()->look.ramp.size(), 2U);
  EXPECT_TRUE(test::OpenScene(scene).file().path().empty()) << "saving it must not change the lesson's file";
}

}  // namespace
}  // namespace phasor::edit
