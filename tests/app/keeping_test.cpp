#include <thread>

#include "app/scene/files/files.h"
#include "app/scene/files/preferences.h"
#include "app/scene/files/scenes.h"
#include "app/shell/files/recovery.h"
#include "sim/core/errors.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::edit {
namespace {

TEST(Keeping, AnAutosaveIsOfferedOnlyOnceItsWindowHasGone) {
  const test::TemporaryFolder folder;
  Workspace workspace(io::empty_scene());
  workspace.save(kWavesTab, folder / "mine.toml");
  auto first = std::make_unique<Autosave>(folder / "autosave");
  workspace.set("title", "Unsaved");
  workspace.commit();
  while (first->keep(workspace)) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_TRUE(Autosave(folder / "autosave").find_leftovers(workspace).empty());

  first.reset();
  Autosave second(folder / "autosave");
  const std::vector<Autosave::Leftover> found = second.find_leftovers(workspace);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_TRUE(found[0].document.root == workspace.page().document.root);
  EXPECT_EQ(found[0].file, folder / "mine.toml");
  EXPECT_FALSE(found[0].version.is_outdated());
  io::write_file(folder / "mine.toml", "changed since the crash");
  EXPECT_TRUE(found[0].version.is_outdated());
  second.drop_leftovers();
  EXPECT_TRUE(std::filesystem::is_empty(folder / "autosave"));
}

TEST(Keeping, AFailedSaveLeavesTheChangesUnsaved) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "file", "in the way");
  Workspace workspace(io::empty_scene());
  workspace.set("title", "Unsaved");
  workspace.commit();
  EXPECT_FALSE(workspace.save(kWavesTab, folder / "file/scene.toml"));
  EXPECT_TRUE(workspace.notice.is_problem && workspace.holds_work(kWavesTab));
  Autosave autosave(folder / "file/autosave");
  while (autosave.keep(workspace)) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_FALSE(autosave.is_whole());
}

TEST(Keeping, SettingsComeBackAndABrokenFileIsSetAside) {
  const test::TemporaryFolder folder;
  const std::string file = folder / "settings.toml";
  io::Preferences preferences{.recent = {}, .snap = true};
  for (int i = 0; i < 14; ++i) preferences.remember(fmt::format("/scenes/κύμα {}.toml", i % 12));
  io::update_preferences(file, {}, preferences);
  EXPECT_EQ(io::read_preferences(file), preferences);
  EXPECT_EQ(preferences.recent.size(), 10U);
  EXPECT_EQ(preferences.recent.front(), "/scenes/κύμα 1.toml");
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
  io::write_file(file, "recent = ['/a', '/b']\nof_a_later_release = 7");
  const io::Preferences start = io::read_preferences(file);
  io::Preferences first = start;
  io::Preferences second = start;
  first.light = second.snap = true;
  first.remember("/first");
  second.remember("/second");
  second.remember("/b");
  io::update_preferences(file, start, first);
  io::update_preferences(file, start, second);
  EXPECT_EQ(io::read_preferences(file), (io::Preferences{{"/b", "/second", "/first", "/a"}, true, true}));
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
  Workspace workspace(io::load_scene(file));
  for (const std::string more : {"# only a comment", "title = \"Theirs\""}) {
    EXPECT_FALSE(workspace.page().origin->version.is_outdated());
    io::write_file(file, scene + more);
    EXPECT_TRUE(workspace.page().origin->version.is_outdated());
    workspace.reload(kWavesTab);
    EXPECT_FALSE(workspace.page().edited());
    ASSERT_TRUE(workspace.save(kWavesTab, file));
    EXPECT_NE(test::contents_of(file).find(more), std::string::npos);
  }
  workspace.undo();
  workspace.commit();
  EXPECT_TRUE(workspace.page().edited() && workspace.setup().title != "Theirs");
  io::write_file(file, "domain = ");
  EXPECT_THROW(workspace.reload(kWavesTab), InputError);
  EXPECT_TRUE(workspace.page().origin->version.is_outdated());
}

TEST(Keeping, ABuiltInSceneIsNotTakenForAFileOfItsName) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "notes", "not a scene");
  Document built_in = io::load_built_in("lens");
  built_in.origin = folder / "notes";
  EXPECT_TRUE(Workspace(built_in).page().origin->file.empty());
}

TEST(Keeping, ASliderWithoutEndsKeepsThoseThatItFirstHad) {
  Workspace workspace(io::parse_scene("kind = 'julia'\nparameter = [{ name = 'a', value = 2 }]", "a"));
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
