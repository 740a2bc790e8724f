#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "sim/core/stopwatch.h"
#include "tests/support/desktop.h"

namespace phasor::ui {
namespace {

using test::Point;
using Strings = std::vector<std::string>;

constexpr std::array kKeys{"Escape", "Escape", "space",  "r",      "s",      "t",      "g",      "l",      "m",
                           "b",      "p",      "e",      "0",      "plus",   "minus",  "period", "comma",  "Delete",
                           "Left",   "Right",  "Up",     "Tab",    "F6",     "Return", "Next",   "Prior",  "F5",
                           "F1",     "F12",    "ctrl+z", "ctrl+z", "ctrl+y", "ctrl+a", "ctrl+c", "ctrl+v", "ctrl+d",
                           "ctrl+l", "ctrl+s", "ctrl+n", "ctrl+1", "ctrl+1", "ctrl+1", "ctrl+2", "ctrl+3"};
constexpr std::array kTyped{"0", "-1", "2", "1e30", "1e-30", "nan", "3 um", "1/0", "z^3+c", "%s%n", "2,5"};

Strings operator+(Strings first, const Strings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class Monkey {
 public:
  Monkey(test::Desktop& desktop, unsigned seed) : desktop_(desktop), random_(seed) {}

  void act() {
    if (has_dialog()) return answer();
    const int choice = below(100);
    if (choice < 30) return run(move_to(anywhere()) + Strings{"click", below(8) == 0 ? "3" : "1"});
    if (choice < 62) return drag(below(3) == 0 ? tool() : Point{640, 4});
    if (choice < 68)
      return run(move_to(anywhere()) + Strings{"click", "--repeat", "4", "--delay", "20", below(2) == 0 ? "4" : "5"});
    if (choice < 90) return run({"key", pick(kKeys)});
    if (choice < 96) {
      run(move_to({1235, 60 + below(600)}) + Strings{"click", "1", "sleep", "0.1", "type", "--", pick(kTyped)});
      return run({"key", "Return"});
    }
    open(std::string(below(8) == 0 ? pick(built_in_lessons()).name : pick(built_in_scenes()).name));
  }

  void open(const std::string& name) {
    run({"key", "--delay", "80", "Escape", "Escape", "ctrl+g"});
    run({"type", "--delay", "30", name});
    run({"key", "--delay", "200", "Return", "d"});
  }

 private:
  int below(std::size_t end) { return static_cast<int>(random_() % end); }
  template <class List>
  List::value_type pick(const List& list) {
    return list[below(list.size())];
  }
  Point tool() { return {8 + below(60), 50 + below(600)}; }
  Point anywhere() { return {below(3) == 0 ? 940 + below(330) : below(1280), below(720)}; }
  static Strings move_to(Point to) {
    return {"mousemove", std::to_string(to.x), std::to_string(to.y), "sleep", "0.04"};
  }
  void run(const Strings& commands) const { desktop_.xdotool(commands); }

  void drag(Point first_click) {
    const Point from = anywhere();
    run(move_to(first_click) + Strings{"click", "1"} + move_to(from) + Strings{"mousedown", "1"} +
        move_to({std::max(0, from.x + below(200) - 100), std::max(0, from.y + below(200) - 100)}) +
        move_to(anywhere()) + Strings{"mouseup", "1"});
  }

  // A dialog dims the panel. The pointer keeps out of it, so that files are written only in the working folder.
  [[nodiscard]] bool has_dialog() const {
    const std::uint32_t panel = desktop_.screenshot().at({1279, 660});
    return panel != 0x181b24 && panel != 0xeff1f5;
  }

  void answer() {
    if (below(3) == 0) run({"key", "--delay", "80", "d", "Return"});
    run({"key", "Escape"});
    if (has_dialog()) run(move_to({640, 4}));
  }

  test::Desktop& desktop_;
  std::mt19937 random_;
};

// PHASOR_MONKEY gives the seconds and the seed of a longer run, as in "1800 7".
TEST(Monkey, CausesNoCrashNoNaNAndNoGrowthOfMemory) {
  constexpr int kActionsInRound = 60;
  double seconds = 0;
  unsigned seed = 1;
  if (const char* asked = std::getenv("PHASOR_MONKEY")) std::istringstream(asked) >> seconds >> seed;
  const test::TemporaryFolder folder;
  io::make_folder(folder / "a/b/c/d");
  test::Desktop desktop({}, folder / "a/b/c/d");
  Monkey monkey(desktop, seed);
  std::vector<std::size_t> megabytes;
  for (const Stopwatch watch; megabytes.empty() || watch.seconds() < seconds;) {
    for (int action = 0; action < kActionsInRound; ++action) {
      monkey.act();
      ASSERT_GT(desktop.program().resident_memory(), 0U)
          << "round " << megabytes.size() << ", action " << action << desktop.program().err();
    }
    monkey.open("double-slit");
    megabytes.push_back(desktop.program().resident_memory() >> 20U);
    fmt::print("{:.0f} s: {} MB\n", watch.seconds(), megabytes.back());
    std::fflush(stdout);
  }
  EXPECT_EQ(desktop.program().err().find("not finite"), std::string::npos);
  // The least of each third, since the timeline and the last picture come and go.
  const std::size_t third = std::max<std::size_t>(1, megabytes.size() / 3);
  EXPECT_LT(std::ranges::min(std::span(megabytes).last(third)),
            std::ranges::min(std::span(megabytes).first(third)) + 200);
}

}  // namespace
}  // namespace phasor::ui
