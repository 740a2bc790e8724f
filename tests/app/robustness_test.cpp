#include <fmt/format.h>

#include <thread>

#include "app/engine/engine.h"
#include "app/engine/fractal_player.h"
#include "app/engine/wave_player.h"
#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "tests/support/process.h"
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
    std::vector<std::string> command{test::phasor_program(),
                                     "run",
                                     folder / "a.toml",
                                     "--out",
                                     folder / "out",
                                     "--backend",
                                     "cpu",
                                     "--threads",
                                     "2"};
    if (test::kOnLinux) command.insert(command.begin(), {"bash", "-c", "ulimit -v 1000000; exec \"$@\"", "-"});
    if (!test::kOnLinux && message == "GB of memory") continue;  // which it may well have
    test::Process process(command);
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

// A locale of our own, since the machine may have none with a decimal comma.
void make_comma_locale(const test::TemporaryFolder& folder, const std::string& locales) {
  io::write_file(folder / "letters",
                 "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
  io::write_file(folder / "numbers",
                 "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  io::make_folder(folder / "locales");
  test::Process({"localedef", "-c", "-f", folder / "letters", "-i", folder / "numbers", folder / "locales/comma"})
      .wait();
  test::Process one({"printf", "%.1f", "1"}, {locales, "LC_ALL=comma"});
  one.wait();
  ASSERT_EQ(one.out(), "1,0");
}

TEST(Names, StayTextInMessagesFilesAndSpreadsheetsInAnyLocale) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "папка/a.toml", R"x(
    title = "%s%n {} {0}"
    domain = { size = [3, 2], cell = 0.1, duration = "9 ns" }
    source = [{ type = "point", center = [0, 0], wavelength = 1.5 }]
    monitor = [{ type = "screen", name = "m", from = [1, -1], to = [1, 1] }, { type = "energy", name = "@SUM(1) {}" }]
    check = [{ name = "=HYPERLINK(\"%n{}\")", measure = "at(m, 0)", theory = 1 }])x");
  const std::string locales = "LOCPATH=" + folder / "locales";
  if (test::kOnLinux) make_comma_locale(folder, locales);
  const auto run = [&](const std::string& locale, const Strings& more) {
    Strings command{test::phasor_program(), "run",     folder / "папка/a.toml", "--out",
                    folder / locale,        "--sweep", "source.0.phase=0:1.5:2"};
    command.insert(command.end(), more.begin(), more.end());
    return test::Process(command, {locales, "LC_ALL=" + locale}).wait();
  };
  for (const char* locale : {"C", "comma"}) ASSERT_EQ(run(locale, {}), 0);
  const std::string table = test::contents_of(folder / "C/sweep.csv");
  EXPECT_EQ(table, test::contents_of(folder / "comma/sweep.csv"));
  EXPECT_TRUE(table.starts_with(R"x(source.0.phase,"'=HYPERLINK(""%n{}"")",)x")) << table;
  EXPECT_NE(table.find("\"'@SUM(1) {}.energy\""), std::string::npos);
  for (const std::string name : {"../escaped", "/escaped", ".."})
    EXPECT_EQ(run("C", {"--set", "monitor.1.name=" + name}), 2);
  EXPECT_FALSE(std::filesystem::exists(folder / "escaped.csv"));
  EXPECT_EQ(run("C", {"--set", "monitor.1.name=x: far?"}), 0);
  EXPECT_TRUE(std::filesystem::exists(folder / (test::kOnLinux ? "C/x: far?.csv" : "C/x%3A far%3F.csv")));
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

// Returns how many orders failed.
template <class Player>
int fail_at_each_call(const std::function<typename Player::Order(const char*)>& order_with, const char* before,
                      const char* after) {
  const auto processor = std::make_shared<FailingProcessor>();
  engine::Painter<Player> painter(processor);
  std::vector<picture::Pixel> pixels(64);
  const auto serve = [&](const char* setting, int calls) {
    const typename Player::Order order = order_with(setting);
    processor->calls_left = calls;
    typename Player::Report report = painter.serve(order, pixels.data(), false);
    painter.catch_up();
    return report;
  };
  int failures = 0;
  for (int calls = 0; calls < 40; ++calls) {
    const auto report = serve(before, calls);
    EXPECT_EQ(report.failed, report.needs_rescue) << report.notice;
    failures += report.failed ? 1 : 0;
    auto next = serve(after, -1);
    // On a busy machine a fractal's first picture is a coarse one.
    while (next.unfinished && next.painted.width < 8) next = serve(after, -1);
    EXPECT_EQ(next.painted, (picture::Size{8, 8})) << before << calls;
  }
  return failures;
}

TEST(Rescue, AFailureAtAnyCallIsReportedAndTheNextOrderWorks) {
  const auto waves = [](const char* setting) {
    const document::Document scene = io::load_scene("double-slit", {setting, "domain.cell=200nm"});
    return engine::WaveOrder{
        .setup = std::make_shared<const document::Setup>(resolve(scene)), .steps = 3, .room = {8, 8}};
  };
  const auto fractal = [](const char* setting) {
    engine::FractalPlayer::Order order = *resolve(io::load_scene("julia-classic", {setting, "iterations=9"})).fractal();
    order.size = {8, 8};
    return order;
  };
  EXPECT_GT(fail_at_each_call<engine::WavePlayer>(waves, "gap=3um", "gap=5um"), 10);
  EXPECT_GT(fail_at_each_call<engine::FractalPlayer>(fractal, "c=[0, 0]", "c=[0.1, 0]"), 0);
}

TEST(Engine, DoesItsSlicesInOrderWithAThreadOrWithout) {
  using Thread = engine::Engine::Thread;
  for (const Thread thread : {Thread::own, Thread::callers}) {
    std::string done;
    engine::Engine engine(choose_backend(Backend::cpu, 1), [&] { done += '!'; }, thread);
    auto first = engine.submit([&] { return done += 'a', std::this_thread::get_id(); }, [&] { done += 'b'; });
    auto second = engine.submit([]() -> int { throw InputError("c"); }, [&] { done += 'd'; });
    if (thread == Thread::callers) {
      EXPECT_EQ(done, "");
      engine.work();
      EXPECT_EQ(done, "a!b");
    }
    engine.finish();
    EXPECT_EQ(done, "a!b!d");
    EXPECT_EQ(first.get() == std::this_thread::get_id(), thread == Thread::callers);
    EXPECT_THROW(second.get(), InputError);
  }
}

}  // namespace
}  // namespace phasor
