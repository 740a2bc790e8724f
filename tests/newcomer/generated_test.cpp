#include <fmt/format.h>
#include <gtest/gtest.h>

#include "sim/core/stopwatch.h"
#include "tests/newcomer/generator.h"

namespace phasor::test {
namespace {

// Twenty quick ones guard against regressions. tests/newcomer/survey.sh asks for all from the first.
auto seeds() {
  const char* asked = std::getenv("PHASOR_GENERATED_SCENES");
  return asked ? ::testing::Range(0, std::stoi(asked)) : ::testing::Range(90, 110);
}

auto media_seeds() {
  const char* asked = std::getenv("PHASOR_GENERATED_SCENES");
  return ::testing::Range(kFirstTypedMedium, kFirstTypedMedium + (asked ? std::stoi(asked) / 4 : 16));
}

class Generated : public ::testing::TestWithParam<int> {};

// It prints: the seed, the family, the verdict, the worst error and its reading, the cells, and the seconds.
TEST_P(Generated, IsRightOrSaysWhyNot) {
  const GeneratedScene scene = generate_scene(GetParam());
  const Stopwatch watch;
  const Result result(scene.toml);
  Comparison worst{.exact = 1, .floor = HUGE_VAL};
  bool faint = false;
  for (const Comparison& each : scene.compare(result)) {
    if (!each.holds() && each.is_faint()) {
      faint = true;
    } else if (!std::isnan(worst.error()) && !(each.error() / each.limit <= worst.error() / worst.limit)) {
      worst = each;
    }
  }
  const char* if_right = faint ? "faint" : "right";
  const char* if_wrong = result.warnings().empty() ? "silent" : "told";
  const waves::Grid& grid = result.outcome().run->grid();
  fmt::print("scene {} {} {} {:.3f} % {} {}x{} {:.1f} s\n", GetParam(), scene.family,
             worst.holds() ? if_right : if_wrong, 100 * worst.error(), worst.what, grid.x.visible, grid.y.visible,
             watch.seconds());
  EXPECT_TRUE(worst.holds()) << worst.what << " is " << worst.measured << " for " << worst.exact << "\n"
                             << result.warnings() << "\n"
                             << scene.toml;
}

INSTANTIATE_TEST_SUITE_P(, Generated, seeds());
INSTANTIATE_TEST_SUITE_P(Media, Generated, media_seeds());

}  // namespace
}  // namespace phasor::test
