#include <gtest/gtest.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "app/scene/files/files.h"
#include "tests/support/desktop.h"

namespace phasor::ui {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Strings = std::vector<std::string>;

// Phasor's real window under sway, with two screens that exist only in memory. It draws with the system's Mesa, which
// sway needs too.
class Wayland : public ::testing::Test {
 protected:
  void SetUp() override {
    if (test::Process({"sway", "--version"}).wait() != 0) GTEST_SKIP() << "needs sway";
  }

  void open(const std::string& configuration, const Strings& arguments) {
    io::write_file(folder_ / "config",
                   "xwayland disable\nfor_window [app_id=phasor] floating enable\n" + configuration);
    fs::permissions(folder_ / "", fs::perms::all);
    Strings command{"sway", "--config", folder_ / "config"};
    // It will not run as root.
    if (getuid() == 0) command.insert(command.begin(), {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"});
    const std::string runtime = "XDG_RUNTIME_DIR=" + folder_ / "";
    sway_.emplace(command, Strings{runtime, "SWAYSOCK=" + folder_ / "ipc", "WLR_BACKENDS=headless",
                                   "WLR_HEADLESS_OUTPUTS=2", "WLR_RENDERER=pixman"});
    ASSERT_TRUE(test::eventually([&] { return tree().is_object(); })) << sway_->err();
    command = {test::phasor_program(), "julia-classic", "--backend", "cpu", "--threads", "1"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    program_.emplace(command, Strings{runtime, "WAYLAND_DISPLAY=wayland-1", "XDG_CONFIG_HOME=" + folder_ / "settings",
                                      "XDG_STATE_HOME=" + folder_ / "state"});
    ASSERT_TRUE(test::eventually([&] { return window_in(tree()).is_object(); })) << program_->err();
  }

  [[nodiscard]] Json window() const { return window_in(tree()); }

 private:
  [[nodiscard]] Json tree() const {
    test::Process message({"swaymsg", "--socket", folder_ / "ipc", "--type", "get_tree"});
    message.wait();
    return Json::parse(message.out(), nullptr, false);
  }

  static Json window_in(const Json& node) {
    if (node.contains("app_id") && node["app_id"] == "phasor") return node;
    for (const char* key : {"nodes", "floating_nodes"}) {
      for (const Json& child : node.value(key, Json::array())) {
        if (Json found = window_in(child); found.is_object()) return found;
      }
    }
    return {};
  }

  test::TemporaryFolder folder_;
  std::optional<test::Process> sway_;
  std::optional<test::Process> program_;
};

TEST_F(Wayland, PresentingStaysOnTheWindowsOwnScreen) {
  ASSERT_NO_FATAL_FAILURE(
      open("output HEADLESS-1 mode 1280x720 position 0 0\noutput HEADLESS-2 mode 1280x720 position 1280 0\n"
           "workspace 2 output HEADLESS-2\nassign [app_id=phasor] workspace 2\n",
           {"--present"}));
  ASSERT_TRUE(test::eventually([&] { return window()["fullscreen_mode"] == 1; }));
  EXPECT_EQ(window()["rect"]["x"], 1280);
}

TEST_F(Wayland, TheWindowFitsAScreenAtTwiceTheScale) {
  ASSERT_NO_FATAL_FAILURE(open("output * mode 1920x1200 scale 2\n", {}));
  EXPECT_LE(window()["geometry"]["width"], 960);
  EXPECT_LE(window()["geometry"]["height"], 600);
}

}  // namespace
}  // namespace phasor::ui
