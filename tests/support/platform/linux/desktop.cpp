#include "tests/support/desktop.h"

#include <arpa/inet.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>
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
  for (const Stopwatch watch; watch.seconds() < 60; std::this_thread::sleep_for(std::chrono::milliseconds(25))) {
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

std::optional<Region> WindowState::find(const std::string& name, const std::string& label) const {
  auto first = boxes.begin();
  for (auto each = boxes.begin(); each != boxes.end(); ++each) {
    if (each->first == (label.empty() ? name : label)) first = each;
  }
  if (!label.empty() && (first == boxes.end() || first->first != label)) return {};
  const auto found = std::find_if(first, boxes.end(), [&](const auto& each) { return each.first.starts_with(name); });
  return found == boxes.end() ? std::nullopt : std::optional(found->second);
}

Desktop::Desktop(const Strings& arguments, std::string working_folder, Strings variables)
    : server_({tool("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24", "-fbdir",
               folder_ / ""}),
      working_folder_(std::move(working_folder)),
      variables_(std::move(variables)) {
  if (!eventually([&] { return server_.out().ends_with('\n'); }))
    throw std::runtime_error("Xvfb did not start: " + server_.err());
  display_ = "DISPLAY=:" + std::to_string(std::stoi(server_.out()));
  variables_.insert(variables_.end(), {display_, path_with_tools(), "LD_LIBRARY_PATH=" + std::string(kTools) + "/lib",
                                       "__GLX_VENDOR_LIBRARY_NAME=mesa", "XDG_CONFIG_HOME=" + folder_ / "config",
                                       "XDG_STATE_HOME=" + folder_ / "state", "XDG_RUNTIME_DIR=" + folder_ / "",
                                       "PHASOR_WATCH=" + folder_ / "window.json"});
  relaunch(arguments);
}

Desktop::~Desktop() {
  EXPECT_EQ(program_->out().find("imgui-error"), std::string::npos) << program_->out().substr(0, 400);
}

void Desktop::relaunch(const Strings& arguments) {
  program_.reset();
  std::filesystem::remove(folder_ / "window.json");
  Strings command{"env",       "--chdir", working_folder_, phasor_program("phasor_watched"),
                  "--backend", "cpu",     "--threads",     "1"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  program_ = std::make_unique<Process>(command, variables_);
  if (!has("panel")) throw std::runtime_error("the window did not open: " + program_->err());
}

WindowState Desktop::state() const {
  const std::string text = contents_of(folder_ / "window.json");
  if (text.empty()) return {};
  const auto json = nlohmann::json::parse(text);
  WindowState state{{}, json["work"], json["time"], json["heap"], json["marks"]};
  for (const auto& box : json["boxes"]) state.boxes.emplace_back(box[0], Region{{box[1], box[2]}, {box[3], box[4]}});
  return state;
}

bool Desktop::becomes(const std::function<bool(const WindowState&)>& condition) const {
  return eventually([&] { return condition(state()); });
}

bool Desktop::has(const std::string& name) const {
  return becomes([&](const WindowState& now) { return now.find(name).has_value(); });
}

bool Desktop::lacks(const std::string& name) const {
  return becomes([&](const WindowState& now) { return !now.find(name); });
}

// Dear ImGui lays out a new dialog over its first frames.
Region Desktop::box(const std::string& name, const std::string& label) const {
  std::optional<Region> found;
  const auto rests = [&](const WindowState& before) {
    const std::optional<Region> was = before.find(name, label);
    if (was) xdotool({});
    found = state().find(name, label);
    return was && found && was->low == found->low;
  };
  if (becomes(rests) && found) return *found;
  std::string names;
  for (const auto& each : state().boxes) names += " | " + each.first.substr(0, 40);
  throw std::runtime_error("the window has no '" + name + "', but" + names);
}

bool Desktop::keeps_a_file_ending(const std::string& ending, const std::string& holding) const {
  std::error_code missing;
  return std::ranges::any_of(
      std::filesystem::recursive_directory_iterator(folder_ / "state", missing), [&](const auto& file) {
        return file.path().string().ends_with(ending) && contents_of(file.path()).find(holding) != std::string::npos;
      });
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

void Desktop::send(Strings arguments) const {
  arguments.insert(arguments.begin(), tool("xdotool"));
  Process process(arguments, {display_});
  if (process.wait() != 0) throw std::runtime_error("xdotool failed: " + process.err());
}

// Phasor has no use for the Pause key. When the window has counted it, it has taken in all that came before.
void Desktop::xdotool(const Strings& arguments) const {
  const int marks = state().marks;
  if (!arguments.empty()) send(arguments);
  send({"key", "Pause"});
  if (!eventually([&] { return state().marks > marks || program_->resident_memory() == 0; }))
    throw std::runtime_error("the window does not answer");
}

// X11 takes two presses of one key within 20 ms for its repeat.
void Desktop::press(const Strings& keys) const {
  Strings command{"key", "--delay", "60"};
  command.insert(command.end(), keys.begin(), keys.end());
  xdotool(command);
}

void Desktop::type(const std::string& text) const { xdotool({"type", "--delay", "60", "--", text}); }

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
