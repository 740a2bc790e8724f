#include <gtest/gtest.h>

#include <set>

#include "app/scene/files/csv.h"
#include "app/scene/files/files.h"
#include "app/scene/files/output_folder.h"
#include "app/scene/files/variation.h"
#include "tests/support/process.h"

namespace phasor::io {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

class Output : public ::testing::Test {
 protected:
  // Of a tiny scene with one monitor of this name. Returns the exit status.
  int command(std::vector<std::string> words, const std::string& monitor = "a", const std::string& more = "") {
    write_file(folder / "scene.toml", R"(domain = { size = [2, 2], cell = 0.1, duration = "2 ns" }
      source = [{ type = "point", center = [0, 0], wavelength = 1 }]
      monitor = [{ type = "probe", center = [0.1, 0], name = ")" +
                                          monitor + "\" }]\n" + more);
    words.insert(words.begin() + 1, folder / "scene.toml");
    words.insert(words.begin(), test::phasor_program());
    test::Process process(words, {test::path_with_tools()});
    const int status = process.wait();
    said = process.err();
    return status;
  }

  // Files and folders, but for hidden ones.
  [[nodiscard]] Names listing() const {
    Names names;
    for (const fs::path& file : fs::recursive_directory_iterator(out)) {
      if (!file.filename().string().starts_with('.')) names.insert(file.lexically_relative(out).generic_string());
    }
    return names;
  }

  test::TemporaryFolder folder;
  fs::path out = folder / "out";
  std::string said;
};

TEST_F(Output, ASweepKeepsEachValuesFilesAndTheNextRunRemovesOnlyWhatIsStale) {
  ASSERT_EQ(command({"run", "--out", out.string(), "--sweep", "source.0.amplitude=1:2:2"}, "a",
                    "compare = { setting = 'domain.polarization', value = 'Hz' }"),
            0)
      << said;
  EXPECT_EQ(test::contents_of((out / "sweep/0/a.csv").string()), test::contents_of((out / "a.csv").string()));
  EXPECT_NE(test::contents_of((out / "sweep/1/a.csv").string()), test::contents_of((out / "a.csv").string()));
  EXPECT_TRUE(exists(out / "sweep/1/summary.json") && exists(out / "compare/field.npy"));
  fs::copy_file(out / "a.csv", out / "copy.csv");
  write_file(out / "sweep/1/a.csv", "edited");
  ASSERT_EQ(command({"run", "--out", out.string()}, "b"), 0) << said;
  EXPECT_EQ(listing(), (Names{"b.csv", "b.spectrum.csv", "copy.csv", "field.npy", "summary.json", "sweep", "sweep/1",
                              "sweep/1/a.csv"}));
}

TEST_F(Output, OldResultsStayUntilThereIsANewOneAndAnInputStaysLonger) {
  OutputFolder first(out);
  for (const char* name : {"arg0.npy", "arg1.npy", "arg2.npy"}) first.write(name, name);
  OutputFolder second(out);
  second.keep(out / "arg2.npy");
  EXPECT_EQ(listing().size(), 3U);
  second.write("arg0.npy", "new");
  EXPECT_EQ(listing(), (Names{"arg0.npy", "arg2.npy"}));
  OutputFolder(out).write("iterations.npy", "");
  EXPECT_EQ(listing(), Names{"iterations.npy"});
}

TEST_F(Output, ARecordCannotReachOutsideItsFolder) {
  write_file(folder / "mine", "");
  write_file(out / ".phasor-files", "00000000 ../mine\n00000000 " + folder / "mine" + "\n\nnonsense");
  OutputFolder(out).write("new", "");
  EXPECT_TRUE(fs::exists(folder / "mine"));
}

TEST_F(Output, TheFirstReleasesResultsAreKnownWithoutARecord) {
  for (const fs::path& place : {out, out / "compare"}) {
    write_file(place / "front.csv", "frequency,power\n1,2\n");
    write_file(place / "field.npy", "");
    write_file(place / "notes.csv", "day,weather\n");
    write_file(place / "summary.json", R"({"backend":"cpu","cells":[1,1],"steps":1,"dt":1,"seconds":1,"checks":[]})");
  }
  write_file(out / "sweep.csv", "n,front.power\n");
  for (const auto& [name, hours] : {std::pair("before.csv", -1), std::pair("after.csv", 1)}) {
    fs::copy_file(out / "front.csv", out / name);
    fs::last_write_time(out / name, fs::last_write_time(out / "summary.json") + std::chrono::hours(hours));
  }
  OutputFolder(out).write("new", "");
  EXPECT_EQ(listing(), (Names{"after.csv", "before.csv", "compare", "compare/notes.csv", "new", "notes.csv"}));

  out = folder / "another program's";
  write_file(out / "field.npy", "");
  write_file(out / "summary.json", R"({"backend":"cpu"})");
  OutputFolder(out).write("new", "");
  EXPECT_EQ(listing(), (Names{"field.npy", "new", "summary.json"}));
}

TEST_F(Output, AReadOnlyFileIsRefusedBeforeAnyWork) {
  for (const std::string name : {"a.png", "a.mp4", "a.gif", "a.csv", "field.npy", "summary.json", "sweep/1/a.csv"}) {
    SCOPED_TRACE(name);
    fs::remove_all(out);
    write_file(out / name, "kept");
    fs::permissions(out / name, fs::perms::owner_read);
    const Names before = listing();
    const bool picture = name.starts_with("a.") && name != "a.csv";
    EXPECT_EQ(picture ? command({"render", "-o", (out / name).string()})
                      : command({"run", "--out", out.string(), "--sweep", "source.0.amplitude=1:2:2"}),
              1);
    EXPECT_NE(said.find(fs::path(name).make_preferred().string() + ": cannot write it: it is read-only"),
              std::string::npos)
        << said;
    EXPECT_THROW(write_file(out / name, "new"), std::runtime_error);
    EXPECT_EQ(test::contents_of((out / name).string()), "kept");
    EXPECT_EQ(listing(), before);
    fs::permissions(out / name, fs::perms::owner_all);  // or Windows would not remove it
  }
}

TEST_F(Output, SweptValuesAreRound) {
  const Variation sweep = parse_variation("p=-0.08m:0.04m:7", {});
  std::vector<double> values;
  for (int i = 0; i < 7; ++i) values.push_back(sweep.value_at((i + 0.5) / 7));
  EXPECT_EQ(values, (std::vector{-0.08, -0.06, -0.04, -0.02, 0.0, 0.02, 0.04}));
  EXPECT_EQ(parse_variation("p=-99.9:0.1:1000", {}).value_at(1), 0.1);
  EXPECT_EQ(parse_variation("p=-99.7:0.2:1000", {}).value_at(0.9985), 0.1);
  EXPECT_EQ(parse_variation("p=1e-20:1:2", {}).value_at(0), 1e-20);
  EXPECT_EQ(parse_variation("p=0:0:3", {}).value_at(0.5), 0);
}

TEST_F(Output, AReadingWithNoValueIsAnEmptyCell) {
  EXPECT_EQ(to_csv({.name = "", .x = {.name = "x", .values = {1, 2}}, .y = {{.name = "y", .values = {NAN, 0}}}}),
            "x,y\n1,\n2,0\n");
}

}  // namespace
}  // namespace phasor::io
