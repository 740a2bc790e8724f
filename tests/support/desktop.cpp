#include "tests/support/desktop.h"

#include <arpa/inet.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <thread>
#include <utility>

#include "sim/core/stopwatch.h"

namespace phasor::test {
namespace {

constexpr std::string_view kTools = PHASOR_TEST_TOOLS;

// A 32-bit big-endian field of an XWD header.
std::size_t header_field(const std::string& bytes, std::size_t index) {
  std::uint32_t value = 0;
  std::memcpy(&value, &bytes.at(4 * index), sizeof value);
  return ntohl(value);
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
  for (const Stopwatch watch; watch.seconds() < 30; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
    if (condition()) return true;
  }
  return false;
}

std::vector<Point> Screenshot::find(Region region, const std::function<bool(std::uint32_t)>& wanted) const {
  std::vector<Point> found;
  for (int y = region.low.y; y < region.high.y; ++y) {
    for (int x = region.low.x; x < region.high.x; ++x) {
      if (wanted(at({x, y}))) found.push_back({x, y});
    }
  }
  return found;
}

std::vector<Point> Screenshot::find(Region region, std::uint32_t colour) const {
  return find(region, [&](std::uint32_t pixel) { return pixel == colour; });
}

Point centre_of(const std::vector<Point>& points) {
  Point sum;
  for (const Point point : points) sum = {sum.x + point.x, sum.y + point.y};
  const int count = std::max(1, static_cast<int>(points.size()));
  return {sum.x / count, sum.y / count};
}

Desktop::Desktop(const std::vector<std::string>& arguments, std::string working_folder)
    : server_({tool("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24", "-fbdir",
               folder_ / ""}),
      working_folder_(std::move(working_folder)) {
  if (!eventually([&] { return server_.out().ends_with('\n'); }))
    throw std::runtime_error("Xvfb did not start: " + server_.err());
  display_ = "DISPLAY=:" + std::to_string(std::stoi(server_.out()));
  relaunch(arguments);
}

Desktop::~Desktop() {
  EXPECT_EQ(program_->out().find("imgui-error"), std::string::npos) << program_->out().substr(0, 400);
}

void Desktop::relaunch(const std::vector<std::string>& arguments) {
  program_.reset();
  shows([](const Screenshot& screen) { return screen.at({640, 4}) == 0; });
  std::vector<std::string> command{"env",       "--chdir", working_folder_, phasor_program(),
                                   "--backend", "cpu",     "--threads",     "1"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  program_ = std::make_unique<Process>(
      command, std::vector<std::string>{display_, path_with_tools(), "LD_LIBRARY_PATH=" + std::string(kTools) + "/lib",
                                        "__GLX_VENDOR_LIBRARY_NAME=mesa", "XDG_CONFIG_HOME=" + folder_ / "config",
                                        "XDG_STATE_HOME=" + folder_ / "state", "XDG_RUNTIME_DIR=" + folder_ / ""});
  if (!shows([](const Screenshot& screen) { return screen.at({640, 4}) != 0; })) {
    throw std::runtime_error("the window did not open: " + program_->err());
  }
}

bool Desktop::keeps_a_file_ending(const std::string& ending) const {
  std::error_code missing;
  return std::ranges::any_of(std::filesystem::recursive_directory_iterator(folder_ / "state", missing),
                             [&](const auto& file) { return file.path().string().ends_with(ending); });
}

Screenshot Desktop::screenshot() const {
  const std::string bytes = contents_of(folder_ / "Xvfb_screen0");
  constexpr std::size_t kColourBytes = 12;
  const std::size_t start = header_field(bytes, 0) + kColourBytes * header_field(bytes, 19);
  Screenshot screen{static_cast<int>(header_field(bytes, 4)), std::vector<std::uint32_t>((bytes.size() - start) / 4)};
  std::memcpy(screen.pixels.data(), &bytes.at(start), 4 * screen.pixels.size());
  return screen;
}

bool Desktop::shows(const std::function<bool(const Screenshot&)>& condition) const {
  return eventually([&] { return condition(screenshot()); });
}

void Desktop::xdotool(const std::vector<std::string>& arguments) const {
  std::vector<std::string> command{tool("xdotool")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  Process process(command, {display_});
  if (process.wait() != 0) throw std::runtime_error("xdotool failed: " + process.err());
  std::this_thread::sleep_for(std::chrono::milliseconds(200));  // a few frames, as a hand would take
}

void Desktop::move(Point to) const { xdotool({"mousemove", std::to_string(to.x), std::to_string(to.y)}); }

void Desktop::click(Point at) const {
  move(at);
  xdotool({"click", "1"});
}

void Desktop::drag(Point from, Point to) const {
  move(from);
  xdotool({"mousedown", "1"});
  move({(from.x + to.x) / 2, (from.y + to.y) / 2});
  move(to);
  xdotool({"mouseup", "1"});
}

}  // namespace phasor::test
