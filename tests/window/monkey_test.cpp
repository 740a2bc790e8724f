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
      run(move_to(desktop_.state().find("panel").value_or(test::Region()).at(0.87, below(100) / 100.0)) +
          Strings{"click", "1"});
      return desktop_.type(pick(kTyped) + std::string("\r"));
    }
    open(std::string(below(8) == 0 ? pick(built_in_lessons()).name : pick(built_in_scenes()).name));
  }

  void open(const std::string& name) {
    desktop_.press({"Escape", "Escape", "Escape", "ctrl+g"});
    desktop_.type(name + '\r');
    if (has_dialog()) desktop_.press({"d"});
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

  // The pointer keeps out of a dialog, so that files are written only in the working folder.
  [[nodiscard]] bool has_dialog() const { return desktop_.state().find("dialog: ").has_value(); }

  void answer() {
    if (below(3) == 0) desktop_.press({"d", "Return"});
    desktop_.press({"Escape"});
  }

  test::Desktop& desktop_;
  std::mt19937 random_;
};

// PHASOR_MONKEY gives the seconds and the seed of a longer run, as in "1800 7".
TEST(Monkey, CausesNoCrashAndNoNaN) {
  constexpr int kLeastActions = 60;
  double seconds = 0;
  unsigned seed = 1;
  if (const char* asked = std::getenv("PHASOR_MONKEY")) std::istringstream(asked) >> seconds >> seed;
  const test::TemporaryFolder folder;
  io::make_folder(folder / "a/b/c/d");
  test::Desktop desktop({}, folder / "a/b/c/d");
  Monkey monkey(desktop, seed);
  const Stopwatch watch;
  for (int action = 1; action <= kLeastActions || watch.seconds() < seconds; ++action) {
    monkey.act();
    ASSERT_GT(desktop.program().resident_memory(), 0U) << "action " << action << desktop.program().err();
    for (const auto& [name, box] : desktop.state().boxes) ASSERT_EQ(name.find("not finite"), std::string::npos) << name;
    if (action % kLeastActions == 0) fmt::print("{:.0f} s: {} MB\n", watch.seconds(), desktop.state().heap >> 20U);
  }
  EXPECT_EQ(desktop.program().err().find("not finite"), std::string::npos);
}

// Each round makes and drops megabytes of grids and pictures, and ends on the same empty scene.
TEST(Window, TheSameWorkAgainAndAgainTakesNoMoreMemory) {
  test::Desktop desktop({});
  Monkey hands(desktop, 0);
  const auto heap_after_round = [&] {
    hands.open("lloyds-mirror");
    EXPECT_TRUE(desktop.has("Lloyd"));
    desktop.press({"ctrl+2", "m", "m", "ctrl+1", "ctrl+n", "space"});
    EXPECT_TRUE(desktop.lacks("measured: "));
    desktop.press({"r"});
    EXPECT_TRUE(desktop.becomes([](const test::WindowState& now) { return now.time == 0; }));
    const auto megabytes = static_cast<double>(desktop.state().heap) / 1e6;
    fmt::print("{:.2f} MB\n", megabytes);
    return megabytes;
  };
  // A cache fills once, in some round, and later on a busy machine. A leak grows in all of them.
  constexpr std::size_t kSpan = 3;
  constexpr std::size_t kMostRounds = 20;
  constexpr double kMostGrowth = 0.3;
  std::vector<double> heaps;
  const auto growth = [&] { return (heaps.back() - heaps[heaps.size() - 1 - kSpan]) / kSpan; };
  while (heaps.size() <= kSpan || (growth() >= kMostGrowth && heaps.size() < kMostRounds)) {
    heaps.push_back(heap_after_round());
  }
  EXPECT_LT(growth(), kMostGrowth) << "megabytes a round; the steps to undo take 0.1";
}

}  // namespace
}  // namespace phasor::ui
