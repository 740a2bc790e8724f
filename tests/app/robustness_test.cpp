#include <fmt/format.h>

#include <thread>

#include "app/engine/engine.h"
#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "tests/support/desktop.h"
#include "tests/support/scenes.h"

namespace phasor {
namespace {

using Strings = std::vector<std::string>;

std::string times(std::size_t count, const std::string& text) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

TEST(Limits, EachIsRefusedUnderAGigabyte) {
  const std::string waves = "[domain]\nsize = [9, 9]\n";
  const std::string source = "[[source]]\ntype = 'point'\ncenter = [0, 0]\nwavelength = 1\n";
  const std::string julia = "kind = 'julia'\n";
  const test::TemporaryFolder folder;
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {waves + "cell = 1e-4", "limit"},
           {waves + "cell = 5e-4", "GB of memory"},
           {waves + "duration = 1e3", "limit"},
           {waves + times(2001, "[[object]]\nshape = 'circle'\n"), "2000"},
           {waves + times(257, source), "256"},
           {waves + times(65, "[[monitor]]\ntype = 'energy'\n"), "64"},
           {waves + "[[object]]\nshape = 'polygon'\npoints = [" + times(10001, "[0, 1],") + "]", "10000"},
           {waves + "cell = '" + times(2001, "1+") + "1'", "4000"},
           {waves + "cell = '" + times(65, "(") + "1" + times(65, ")") + "'", "64"},
           {waves + times(500'000, "# a long file\n"), "4 MB"},
           {"a = " + times(100'000, "["), "depth"},
           {julia + "iterations = 1000000001", "at most"},
           {julia + "height = '1e-5001'", "at least"},
           {julia + "size = [16385, 2]", "at most"},
           {julia + "size = [16384, 16384]", "GB of memory"},
           {julia + "formula = '" + times(60, "sin(") + "z" + times(60, ")^3") + "'", "512"},
           {julia + "palette = [" + times(1025, "'#000000',") + "]", "1024"}}) {
    io::write_file(folder / "a.toml", text);
    test::Process process({"bash", "-c", "ulimit -v 1000000; exec \"$@\"", "-", test::phasor_program(), "run",
                           folder / "a.toml", "--out", folder / "out", "--backend", "cpu", "--threads", "2"});
    EXPECT_EQ(process.wait(), 2) << text.substr(0, 80) << process.err();
    EXPECT_NE(process.err().find(message), std::string::npos) << process.err();
  }
}

TEST(Saving, KilledAtAnyMomentLeavesTheOldFileOrTheNew) {
  const test::TemporaryFolder folder;
  const std::string file = folder / "iterations.npy";
  int caught = 0;
  for (int round = 0; round < 6; ++round) {
    io::write_file(file, "old");
    const auto files = [&] { return std::ranges::distance(std::filesystem::directory_iterator(folder / "")); };
    const auto before = files();
    test::Process process({test::phasor_program(), "run", "julia-classic", "--set", "iterations=1", "--size",
                           "2000x2000", "--backend", "cpu", "--out", folder / ""});
    while (files() == before && std::filesystem::file_size(file) == 3 && process.resident_memory() > 0)
      std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds(2 * round));
    process.kill_now();
    process.wait();
    const std::size_t size = std::filesystem::file_size(file);
    EXPECT_TRUE(size == 3 || size == 16'000'128) << size;
    caught += size == 3 ? 1 : 0;
  }
  EXPECT_GT(caught, 0);
}

TEST(Names, StayTextInMessagesFilesAndSpreadsheetsInAnyLocale) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "папка/a.toml", R"x(
    title = "%s%n {} {0}"
    domain = { size = [3, 2], cell = 0.1, duration = "9 ns" }
    source = [{ type = "point", center = [0, 0], wavelength = 1.5 }]
    monitor = [{ type = "screen", name = "m", from = [1, -1], to = [1, 1] }, { type = "energy", name = "@SUM(1) {}" }]
    check = [{ name = "=HYPERLINK(\"%n{}\")", measure = "at(m, 0)", theory = 1 }])x");
  const auto run = [&](const std::string& locale, const Strings& more) {
    Strings command{test::phasor_program(), "run",     folder / "папка/a.toml", "--out",
                    folder / locale,        "--sweep", "source.0.phase=0:1.5:2"};
    command.insert(command.end(), more.begin(), more.end());
    return test::Process(command, {"LC_ALL=" + locale}).wait();
  };
  for (const char* locale : {"C", "de_DE.UTF-8"}) ASSERT_EQ(run(locale, {}), 0);
  const std::string table = test::contents_of(folder / "C/sweep.csv");
  EXPECT_EQ(table, test::contents_of(folder / "de_DE.UTF-8/sweep.csv"));
  EXPECT_TRUE(table.starts_with(R"x(source.0.phase,"'=HYPERLINK(""%n{}"")",)x")) << table;
  EXPECT_NE(table.find("\"'@SUM(1) {}.energy\""), std::string::npos);
  for (const std::string name : {"../escaped", "/escaped", ".."})
    EXPECT_EQ(run("C", {"--set", "monitor.1.name=" + name}), 2);
  EXPECT_FALSE(std::filesystem::exists(folder / "escaped.csv"));
}

// The CPU, failing as a GPU would.
class FailingProcessor final : public Processor {
 public:
  FailingProcessor() : Processor(2) {}

  [[nodiscard]] Backend backend() const override { return Backend::cpu; }
  [[nodiscard]] std::string name() const override { return "failing"; }
  [[nodiscard]] std::size_t free_memory() const override { return cpu_.free_memory(); }
  void* allocate(std::size_t bytes) override { return use().allocate(bytes); }
  void release(void* memory) noexcept override { cpu_.release(memory); }
  void zero(void* memory, std::size_t bytes) override { use().zero(memory, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { use().copy(to, from, bytes); }
  void copy_rows(void* to, const void* from, std::size_t bytes, std::size_t rows, std::size_t pitch) override {
    use().copy_rows(to, from, bytes, rows, pitch);
  }
  void finish() override { use(); }

  std::atomic<int> calls_left = -1;

 private:
  Processor& use() {
    if (calls_left-- == 0) throw GpuError("it fell off the bus");
    return cpu_;
  }

  Processor& cpu_ = test::cpu();
};

TEST(Rescue, AFailureAtAnyCallIsReportedAndTheNextOrderWorks) {
  FailingProcessor processor;
  engine::Engine engine(processor, [] {});
  std::vector<picture::Pixel> pixels(64);
  const auto serve = [&](const char* scene, const std::string& setting, int calls) {
    const auto setup = std::make_shared<const document::Setup>(
        resolve(io::load_scene(scene, {setting, setting.starts_with("c=") ? "iterations=9" : "domain.cell=200nm"})));
    engine::Order order{.setup = setup, .steps = 3, .room = {8, 8}, .pixels = pixels.data()};
    if (setup->fractal()) order.fractal.emplace(*setup->fractal()).size = order.room;
    processor.calls_left = calls;
    engine.submit(order);
    for (;; std::this_thread::yield()) {
      if (auto report = engine.collect()) return *report;
    }
  };
  int failures = 0;
  for (int calls = 0; calls < 40; ++calls) {
    for (const auto& [scene, before, after] :
         {std::tuple("double-slit", "gap=3um", "gap=5um"), {"julia-classic", "c=[0, 0]", "c=[0.1, 0]"}}) {
      const engine::Report report = serve(scene, before, calls);
      EXPECT_EQ(report.failed, report.needs_rescue) << report.notice;
      failures += report.failed ? 1 : 0;
      engine::Report next = serve(scene, after, -1);
      // On a busy machine a fractal's first picture is a coarse one.
      while (next.unfinished && next.painted.width < 8) next = serve(scene, after, -1);
      EXPECT_EQ(next.painted, (picture::Size{8, 8})) << scene << calls;
    }
  }
  EXPECT_GT(failures, 10);
}

TEST(Window, AGridTooLargeForMemoryKeepsItsSceneAndOffersLargerCells) {
  const test::TemporaryFolder folder;
  // These would take terabytes.
  std::string monitors;
  for (int i = 0; i < 40; ++i) {
    monitors += fmt::format(R"({{ type = "flux", name = "m{}", from = [-29000, 0], to = [29000, 0], )"
                            R"(frequencies = {{ from = 1e6, to = 2e6, count = 10000 }} }},)",
                            i);
  }
  io::write_file(folder / "a.toml", R"(
    domain = { size = [60000, 2], cell = 1 }
    source = [{ type = "point", center = [0, 0], wavelength = 100, waveform = "pulse" }]
    monitor = [)" + monitors + "]");
  const test::Desktop desktop({folder / "a.toml"});
  ASSERT_TRUE(desktop.shows([](const test::Screenshot& screen) { return screen.at({640, 4}) != 0x181b24; }));
  desktop.xdotool({"key", "Return"});
  EXPECT_TRUE(test::eventually([&] {
    desktop.xdotool({"key", "--delay", "200", "Escape", "ctrl+s"});
    return test::contents_of(folder / "a.toml").find("cell = \"2 m\"") != std::string::npos;
  }));
  EXPECT_EQ(test::scene_of(test::contents_of(folder / "a.toml")).monitors.size(), 40U);
}

}  // namespace
}  // namespace phasor
