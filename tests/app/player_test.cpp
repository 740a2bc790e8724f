#include <fmt/format.h>

#include "app/engine/wave_player.h"
#include "tests/support/scenes.h"

namespace phasor::engine {
namespace {

constexpr const char* kScene = R"(
  domain = { size = [4, 3], cell = 0.05 }
  object = [{ shape = "circle", center = [0.5, 0], radius = 0.5, material = { index = 1.5 } }]
  source = [{ type = "point", center = [-1, 0], wavelength = 1 }]
  monitor = [{ type = "probe", name = "behind", center = [1.5, 0.2] }])";

class Player {
 public:
  explicit Player(const std::vector<std::string>& settings) { edit(settings); }

  void edit(const std::vector<std::string>& settings) {
    setup_ = std::make_shared<document::Setup>(test::setup_of(kScene, settings));
  }

  WaveReport serve(int steps, std::optional<double> time = {}) {
    WaveReport report;
    player_.serve({.setup = setup_, .steps = steps, .time = time, .room = {8, 6}}, pixels_.data(), report);
    return report.unfinished ? serve(0) : report;
  }

 private:
  std::shared_ptr<const document::Setup> setup_;
  WavePlayer player_{test::best_processor()};
  Buffer<picture::Pixel> pixels_{test::best_processor(), 96};
};

std::vector<double> trace(const WaveReport& report, std::size_t run = 0) {
  return report.runs.at(run).measured->plots.at(0).curve.y[0].values;
}

TEST(Player, ComparedRunsAreEachWhatTheyWouldBeAloneThroughEditsAndRewinds) {
  const std::string moved = "source.0.center=[-1.2, 0.4]";
  for (const auto& [setting, value] : {std::pair("domain.polarization", "Hz"), {"object.0.enabled", "false"}}) {
    const std::string compare = fmt::format("compare={{ setting = '{}', value = '{}' }}", setting, value);
    const std::string alone = fmt::format("{}={}", setting, value);
    std::array players{Player({compare}), Player({}), Player({alone})};
    for (Player& player : players) player.serve(150);
    players[0].edit({compare, moved});
    players[1].edit({moved});
    players[2].edit({alone, moved});
    const WaveReport both = players[0].serve(200);
    EXPECT_EQ(trace(both, 0), trace(players[1].serve(200)));
    EXPECT_EQ(trace(both, 1), trace(players[2].serve(200)));
    EXPECT_NE(trace(both, 0), trace(both, 1));

    players[0].serve(1500);
    EXPECT_EQ(trace(players[0].serve(0, both.time), 1), trace(both, 1));
    EXPECT_EQ(trace(players[0].serve(-1), 1).size(), 349U);
    EXPECT_EQ(trace(players[0].serve(0, 0.0), 1).size(), 150U) << "no further than the edit";
  }
}

TEST(Player, RunsWithDifferentCellsKeepTheSameTime) {
  const WaveReport report = Player({"compare={ setting = 'domain.cell', value = 0.025 }"}).serve(100);
  EXPECT_EQ(trace(report, 1).size(), 200U);
}

TEST(Player, AtFullSpeedItGoesOnByWholePeriodsWhileItsPictureIsShown) {
  const auto setup = std::make_shared<document::Setup>(
      test::setup_of(kScene, {"view.speed=1e5", "domain.cell=0.1", "view.settle=false"}));
  WavePlayer player(test::cpu());
  std::vector<picture::Pixel> pixels(48);
  WaveReport report;
  player.serve({.setup = setup, .seconds = 0.1, .room = {8, 6}}, pixels.data(), report);
  ASSERT_TRUE(report.saturated);
  player.catch_up();
  const double periods = (player.run(0).time() - report.time) * kLightSpeed;
  EXPECT_GT(periods, 0.9);
  EXPECT_NEAR(std::remainder(periods, 1), 0, 0.08);
}

}  // namespace
}  // namespace phasor::engine
