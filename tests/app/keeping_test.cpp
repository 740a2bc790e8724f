#include <thread>

#include "app/scene/editing/recovery.h"
#include "app/scene/files/files.h"
#include "app/scene/files/lessons.h"
#include "app/scene/files/preferences.h"
#include "app/scene/files/scenes.h"
#include "app/shell/files/file_dialogs.h"
#include "sim/core/errors.h"
#include "tests/support/open_scene.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::edit {
namespace {

// Work that is only its text.
struct Draft final : Work {
  Draft(const char* id, const char* extension) : own_kind{id, id, extension} {}

  [[nodiscard]] Kind kind() const override { return own_kind; }
  [[nodiscard]] std::string title() const override { return "Draft"; }
  [[nodiscard]] std::filesystem::path usual_name() const override { return "draft"; }
  [[nodiscard]] std::string text() const override { return words; }
  [[nodiscard]] bool edited() const override { return !words.empty(); }
  bool has_changed() override { return false; }
  io::FileVersion& file() override { return version; }
  void mark_saved() override { words.clear(); }
  void reload() override {}
  void recover(const std::string& text, const io::FileVersion& file) override {
    std::tie(words, version) = std::tie(text, file);
  }

  Kind own_kind;
  std::string words;
  io::FileVersion version;
};

void keep_all(Recovery& recovery) {
  while (recovery.keep()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

TEST(Keeping, UnsavedWorkIsOfferedOnlyOnceItsWindowHasGone) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "mine.toml", "domain = { size = [2, 2], cell = 0.1 }");
  test::OpenScene before(io::load_scene(folder / "mine.toml"));
  Draft typed("kernel", ".cu");
  auto first = std::make_unique<Recovery>(folder / "autosave", std::vector<Work*>{&before, &typed}, before.told);
  before.set("title", "Unsaved");
  before.commit();
  typed.words = "// λ\nautosave_of = 'a line of my own'\n";
  keep_all(*first);
  test::OpenScene after(io::empty_scene());
  Draft kernel("kernel", ".cu");
  EXPECT_TRUE(Recovery(folder / "autosave", {&after, &kernel}, after.told).leftovers().empty());

  first.reset();
  Recovery second(folder / "autosave", {&after, &kernel}, after.told);
  ASSERT_EQ(second.leftovers().size(), 2U);
  second.recover();
  after.commit();
  EXPECT_TRUE(after.edited() && after.text() == before.text());
  EXPECT_EQ(kernel.words, typed.words);
  EXPECT_EQ(after.file().path(), folder / "mine.toml");
  EXPECT_FALSE(after.file().is_outdated());
  io::write_file(folder / "mine.toml", "changed since the crash");
  EXPECT_TRUE(after.file().is_outdated());
  second.discard();
  EXPECT_TRUE(std::filesystem::is_empty(folder / "autosave"));
}

TEST(Keeping, WhatACrashOfVersionOneLeftIsRecovered) {
  const test::TemporaryFolder folder;
  std::filesystem::copy(PHASOR_SOURCE "/tests/app/samples/state-1", folder / "",
                        std::filesystem::copy_options::recursive);
  test::OpenScene scene(io::empty_scene());
  Draft kernel("kernel", ".cu");
  Draft lesson("lesson", ".toml");
  for (int start = 0; start < 3; ++start) {
    Recovery recovery(folder / "autosave", {&scene, &kernel, &lesson}, scene.told);
    EXPECT_EQ(recovery.leftovers().size(), 1U);
    recovery.recover();
    scene.commit();
    recovery.discard();
  }
  EXPECT_FALSE(scene.told.is_problem) << scene.told.text;
  EXPECT_EQ(scene.setup().waves()->scene.sources.size(), 1U);
  EXPECT_EQ(kernel.words, test::contents_of(PHASOR_SOURCE "/tests/app/samples/state-1/kernel-1.cu"));
  EXPECT_EQ(io::count_steps(io::parse_scene(lesson.words, "lesson")), 1U);
}

TEST(Keeping, AFailedSaveLeavesTheChangesUnsaved) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "file", "in the way");
  test::OpenScene workspace(io::empty_scene());
  workspace.set("title", "Unsaved");
  workspace.commit();
  workspace.file() = io::FileVersion(folder / "file/scene.toml");
  io::Preferences preferences;
  ui::FileDialogs(workspace.told, preferences).save(workspace, false, [] {
    FAIL() << "it went on as if it had saved";
  });
  EXPECT_TRUE(std::exchange(workspace.told, {}).is_problem && workspace.edited());
  Recovery recovery(folder / "file/autosave", {&workspace}, workspace.told);
  keep_all(recovery);
  EXPECT_TRUE(workspace.told.is_problem);
}

TEST(Keeping, SettingsComeBackAndABrokenFileIsSetAside) {
  const test::TemporaryFolder folder;
  const std::string file = folder / "settings.toml";
  io::Preferences preferences{.recent = {}, .snap = true};
  for (int i = 0; i < 14; ++i) preferences.remember(folder / fmt::format("κύμα {}.toml", i % 12));
  io::update_preferences(file, {}, preferences);
  EXPECT_EQ(io::read_preferences(file), preferences);
  EXPECT_EQ(preferences.recent.size(), 10U);
  EXPECT_EQ(preferences.recent.front(), folder / "κύμα 1.toml");
  EXPECT_EQ(io::read_preferences(PHASOR_SOURCE "/tests/app/samples/settings-1.toml"),
            (io::Preferences{{"/scenes/lens.toml"}, true}));

  for (const char* broken : {"snap = ", "snap = 7", "recent = 'one'", "\x89PNG"}) {
    io::write_file(file, broken);
    EXPECT_THROW(io::read_preferences(file), InputError) << broken;
    EXPECT_EQ(test::contents_of(file + ".broken"), broken);
    EXPECT_EQ(io::read_preferences(file), io::Preferences());
  }
}

TEST(Keeping, TwoWindowsKeepEachOthersSettings) {
  const test::TemporaryFolder folder;
  const std::string file = folder / "settings.toml";
  io::write_file(file, fmt::format("recent = ['{}', '{}']\nof_a_later_release = 7", folder / "a", folder / "b"));
  const io::Preferences start = io::read_preferences(file);
  io::Preferences first = start;
  io::Preferences second = start;
  first.light = second.snap = true;
  first.remember(folder / "first");
  second.remember(folder / "second");
  second.remember(folder / "b");
  io::update_preferences(file, start, first);
  io::update_preferences(file, start, second);
  EXPECT_EQ(io::read_preferences(file),
            (io::Preferences{{folder / "b", folder / "second", folder / "first", folder / "a"}, true, true}));
  EXPECT_NE(test::contents_of(file).find("of_a_later_release = 7"), std::string::npos);

  const auto open_five = [&](char window) {
    for (int i = 0; i < 5; ++i) io::update_preferences(file, {}, {.recent = {fmt::format("/{}{}", window, i)}});
  };
  {
    const std::jthread one(open_five, 'x');
    const std::jthread other(open_five, 'y');
  }
  for (const std::string& each : io::read_preferences(file).recent) EXPECT_GE(each, "/x");
}

TEST(Keeping, AnotherProgramsChangeIsTakenInAndCanBeUndone) {
  const test::TemporaryFolder folder;
  const std::string file = folder / "scene.toml";
  const std::string scene = "domain = { size = [2, 2], cell = 0.1 }\n";
  io::write_file(file, scene);
  test::OpenScene workspace(io::load_scene(file));
  for (const std::string more : {"# only a comment", "title = \"Theirs\""}) {
    EXPECT_FALSE(workspace.file().is_outdated());
    io::write_file(file, scene + more);
    EXPECT_TRUE(workspace.file().is_outdated());
    workspace.reload();
    EXPECT_FALSE(workspace.now().edited());
    EXPECT_NE(workspace.text().find(more), std::string::npos);
  }
  workspace.undo();
  workspace.commit();
  EXPECT_TRUE(workspace.now().edited() && workspace.setup().title != "Theirs");
  io::write_file(file, "domain = ");
  EXPECT_THROW(workspace.reload(), InputError);
  EXPECT_TRUE(workspace.file().is_outdated());
}

TEST(Keeping, ABuiltInSceneIsNotTakenForAFileOfItsName) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "notes", "not a scene");
  Document built_in = io::load_built_in("lens");
  built_in.origin = folder / "notes";
  EXPECT_TRUE(test::OpenScene(built_in).file().path().empty());
}

TEST(Keeping, ASliderWithoutEndsKeepsThoseThatItFirstHad) {
  test::OpenScene workspace(io::parse_scene("kind = 'julia'\nparameter = [{ name = 'a', value = 2 }]", "a"));
  const auto top_after = [&](const char* value) {
    workspace.set("a", value);
    workspace.commit();
    return workspace.steadied(workspace.setup().sliders.at(0)).high;
  };
  EXPECT_EQ(top_after("2"), 3);
  EXPECT_EQ(top_after("3"), 3);
  EXPECT_EQ(top_after("10"), 15);
}

}  // namespace
}  // namespace phasor::edit
