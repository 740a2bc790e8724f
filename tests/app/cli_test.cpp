#include <gtest/gtest.h>
#include <png.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <sstream>

#include "app/scene/files/files.h"
#include "tests/support/process.h"

namespace phasor::cli {
namespace {

using test::contents_of;

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

Outcome phasor(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), test::phasor_program());
  test::Process process(arguments);
  const int status = process.wait();
  return {status, process.out(), process.err()};
}

template <class T>
std::vector<T> read_npy(const std::string& file, const std::string& header) {
  const std::string bytes = contents_of(file);
  EXPECT_TRUE(bytes.starts_with("\x93NUMPY\x01"));
  EXPECT_EQ(bytes.substr(10, header.size()), header);
  const std::size_t start = 10 + static_cast<unsigned char>(bytes.at(8));
  std::vector<T> values((bytes.size() - start) / sizeof(T));
  std::memcpy(values.data(), bytes.data() + start, values.size() * sizeof(T));
  return values;
}

TEST(Cli, RunSaysWhetherItsReadingsAreFinalAndCanRefine) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "a.toml", R"(
    domain = { size = [2, 1] }
    source = [{ type = "plane", wavelength = 1 }]
    monitor = [{ type = "screen", name = "s", from = [0, -0.2], to = [0, 0.2] }])");
  const auto summary = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"run", folder / "a.toml", "--out", folder / "out"});
    const Outcome outcome = phasor(options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const auto written = nlohmann::json::parse(contents_of(folder / "out/summary.json"));
    for (const std::string warning : written["warnings"]) EXPECT_NE(outcome.err.find(warning), std::string::npos);
    EXPECT_EQ(outcome.err.find("for at most") != std::string::npos, written["settled"]);
    return written;
  };
  const auto plain = summary({});
  EXPECT_EQ(plain["settled"], true);
  EXPECT_TRUE(plain["warnings"].empty());
  EXPECT_EQ(summary({"--refine", "2"})["cells"][0], 2 * plain["cells"][0].get<int>());
  EXPECT_EQ(summary({"--refine", "3", "--set", "domain.cell=0.1"})["cells"][0], 60);
  const auto cut_short = summary({"--set", "domain.duration=10ns"});
  EXPECT_EQ(cut_short["settled"], false);
  EXPECT_EQ(cut_short["warnings"].size(), 1U);
  EXPECT_EQ(phasor({"run", folder / "a.toml", "--out", folder / "out", "--refine", "0"}).status, 2);
}

TEST(Cli, RunWritesTheFieldTheProbesAndASummary) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "σκηνή 1.toml", R"(
    domain = { size = [3, 2], cell = 0.05, duration = "7 ns", polarization = "Hz" }
    source = [{ type = "point", center = [-1, 0.6], wavelength = 1 }]
    monitor = [{ type = "probe", name = "near it", center = [-0.675, 0.575] }])");
  const Outcome outcome = phasor({"run", folder / "σκηνή 1.toml", "--out", folder / "a/b", "--threads", "2"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "");

  const auto summary = nlohmann::json::parse(contents_of(folder / "a/b/summary.json"));
  EXPECT_EQ(summary["cells"], nlohmann::json({60, 40}));
  EXPECT_EQ(summary["steps"], 60);
  EXPECT_DOUBLE_EQ(summary["dt"].get<double>(), 0.7 * 0.05 / 299792458);
  const std::string csv = contents_of(folder / "a/b/near it.csv");
  EXPECT_TRUE(csv.starts_with("time,Hz,Ex,Ey\n"));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 61);

  // The probe sits on the cell in column 16 of row 8 from the top.
  const auto field =
      read_npy<float>(folder / "a/b/field.npy", "{'descr': '<f4', 'fortran_order': False, 'shape': (40, 60), }");
  const float last = std::stof(csv.substr(csv.find(',', csv.rfind('\n', csv.size() - 2)) + 1));
  EXPECT_GT(std::abs(last), 1e-4);
  EXPECT_FLOAT_EQ(field.at(8 * 60 + 16), last);
}

TEST(Cli, ASweepTabulatesMeasurementsAgainstASetting) {
  const test::TemporaryFolder folder;
  const Outcome outcome =
      phasor({"run", "pulse-on-glass", "--out", folder / "out", "--set", "domain.cell=20nm", "--sweep", "n=1:2:3"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(contents_of(folder / "out/front.csv").starts_with("frequency,power\n"));
  const auto check = nlohmann::json::parse(contents_of(folder / "out/summary.json"))["checks"].at(0);
  EXPECT_NEAR(check["measured"].get<double>(), check["theory"].get<double>(), check["tolerance"].get<double>());

  std::istringstream table(contents_of(folder / "out/sweep.csv"));
  std::string row;
  std::getline(table, row);
  EXPECT_EQ(row, "n,Reflected power,Reflected power (theory),fields.peak,fields.peak_x,front.reflection");
  for (const double n : {1.0, 1.5, 2.0}) {
    ASSERT_TRUE(std::getline(table, row));
    EXPECT_EQ(std::stod(row), n);
    EXPECT_NEAR(std::stod(row.substr(row.find(',') + 1)), std::pow((n - 1) / (n + 1), 2), 0.012);
  }
  EXPECT_EQ(phasor({"run", "pulse-on-glass", "--out", folder / "wrong", "--sweep", "n=1:-2:3"}).status, 2);
  EXPECT_FALSE(std::filesystem::exists(folder / "wrong"));
}

TEST(Cli, RunWritesAFractalsCountsTopRowFirst) {
  const test::TemporaryFolder folder;
  ASSERT_EQ(phasor({"run", "julia-classic", "--out", folder / "out", "--size", "2x3", "--set", "c=[0, 0]", "--set",
                    "center=[0.5, 1]"})
                .status,
            0);
  // With c = 0, |zₙ| = |z|^(2ⁿ). The pixels are 2i, 1 + 2i; i, 1 + i; 0, 1.
  EXPECT_EQ(read_npy<std::int32_t>(folder / "out/iterations.npy",
                                   "{'descr': '<i4', 'fortran_order': False, 'shape': (3, 2), }"),
            (std::vector<std::int32_t>{3, 3, 0, 4, 0, 0}));
}

TEST(Cli, RunWritesBasinsAndTheirAttractors) {
  const test::TemporaryFolder folder;
  const auto basins = [&](const char* scene, const std::vector<std::string>& settings) {
    std::vector<std::string> arguments{"run", scene, "--out", folder / "out", "--size", "3x1"};
    for (const std::string& setting : settings) arguments.insert(arguments.end(), {"--set", setting});
    EXPECT_EQ(phasor(arguments).status, 0);
    return read_npy<std::int32_t>(folder / "out/basins.npy",
                                  "{'descr': '<i4', 'fortran_order': False, 'shape': (1, 3), }");
  };
  const auto summary = [&] { return nlohmann::json::parse(contents_of(folder / "out/summary.json")); };
  // The pixels are −1, 0 and 1.
  EXPECT_EQ(basins("mandelbrot", {"center=[0, 0]", "height=1"}), (std::vector{3, 2, 1}));
  EXPECT_EQ(basins("newton-fails", {"center=[-0.9, 0]", "height=0.9"}), (std::vector{2, 2, 3}));
  EXPECT_NEAR(summary()["attractors"][0]["point"][0], -1.7692923542386314, 1e-14);
  EXPECT_EQ(summary()["attractors"][1]["basin"], 3);
  EXPECT_EQ(summary()["attractors"][1]["period"], 2);
  EXPECT_EQ(basins("julia-siegel", {}), (std::vector{1, 0, 1}));
  EXPECT_EQ(summary()["undecided"], 1);
}

TEST(Cli, TheClassicIsRedOnBlack) {
  const test::TemporaryFolder folder;
  ASSERT_EQ(phasor({"render", "julia-classic", "-o", folder / "new/classic.png"}).status, 0);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  ASSERT_NE(png_image_begin_read_from_file(&image, (folder / "new/classic.png").c_str()), 0);
  image.format = PNG_FORMAT_RGBA;
  std::vector<std::uint32_t> pixels(std::size_t{image.width} * image.height);
  ASSERT_NE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr), 0);
  EXPECT_EQ(image.width, 1000U);
  const auto red = std::ranges::count(pixels, 0xff0000ffU);
  EXPECT_GT(red, 20000);
  EXPECT_EQ(red + std::ranges::count(pixels, 0xff000000U), 1000 * 1000);
}

TEST(Cli, ListInfoAndHelpAnswer) {
  EXPECT_TRUE(phasor({"list"}).out.starts_with("double-slit "));
  EXPECT_NE(phasor({"info"}).out.find("because"), std::string::npos);
  EXPECT_NE(phasor({"--help"}).out.find("render"), std::string::npos);
}

TEST(Cli, WrongInputExitsWithTwoAndWritesNothing) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "huge.toml", std::string(5'000'000, '#'));
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"double-slot"}, "did you mean 'double-slit'"},
      {{folder / "absent.toml"}, "No such file"},
      {{folder / "huge.toml"}, "limit"},
      {{"lens", "--size", "0x9"}, "WIDTHxHEIGHT"},
      {{"lens", "--size", "99999x9"}, "16384"},
      {{"lens", "--backend", "gpu"}, "cuda"},
      {{"lens", "--set", "domain.cell=1pm"}, "limit"},
      {{"lens", "--set", "domain.duration=1 s"}, "steps"},
      {{"lens", "--fast"}, "--fast"}};
  for (auto [arguments, cause] : cases) {
    arguments.insert(arguments.begin(), {"render", "-o", folder / "out/picture.png"});
    const Outcome outcome = phasor(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_NE(outcome.err.find(cause), std::string::npos) << outcome.err;
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST(Cli, OtherFailuresExitWithOne) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "file", "kept");
  EXPECT_EQ(phasor({"run", "periodic-box", "--out", folder / "file"}).status, 1);
  EXPECT_EQ(contents_of(folder / "file"), "kept");
  if (!test::kOnLinux) return;  // which alone can be without a display
  const Outcome no_display = phasor({});
  EXPECT_EQ(no_display.status, 1);
  EXPECT_NE(no_display.err.find("need no display"), std::string::npos) << no_display.err;
}

TEST(Cli, AStrayWordOrAnEmptyFolderIsRefused) {
  EXPECT_NE(phasor({"lens", "info"}).err.find("'lens' is one word too many"), std::string::npos);
  EXPECT_EQ(phasor({"run", "lens", "--out", ""}).status, 2);
}

TEST(Cli, ThreadsThatCannotStartAreAnErrorAndNoHang) {
  if (!test::kOnLinux) GTEST_SKIP() << "needs ulimit";
  const test::TemporaryFolder folder;
  test::Process process({"/bin/sh", "-c",
                         R"(ulimit -v 1000000; exec "$0" run lens --backend cpu --threads 1024 --out "$1")",
                         test::phasor_program(), folder / "out"});
  EXPECT_EQ(process.wait(), 1);
  EXPECT_NE(process.err().find("--threads"), std::string::npos) << process.err();
}

}  // namespace
}  // namespace phasor::cli
