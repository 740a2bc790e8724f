#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace phasor::test {

struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
};

struct Region {
  Point low;
  Point high;

  [[nodiscard]] Point size() const { return {high.x - low.x, high.y - low.y}; }
  // At these shares of its width and its height.
  [[nodiscard]] Point at(double x, double y) const {
    return {low.x + static_cast<int>(std::lround(x * size().x)), low.y + static_cast<int>(std::lround(y * size().y))};
  }
  [[nodiscard]] Point centre() const { return at(0.5, 0.5); }
};

// What the window said after its last frame.
struct WindowState {
  std::vector<std::pair<std::string, Region>> boxes;  // as they were drawn
  std::string work;                                   // the text that Save would write
  double time = 0;                                    // of the waves
  std::size_t heap = 0;                               // bytes
  int marks = 0;

  // The last of that name, or else the first whose name begins so. With `label`, the first such after that label.
  [[nodiscard]] std::optional<Region> find(const std::string& name, const std::string& label = "") const;
};

struct Screenshot {
  int width = 0;
  std::vector<std::uint32_t> pixels;  // 0xRRGGBB

  [[nodiscard]] std::uint32_t at(Point point) const { return pixels.at(point.y * width + point.x) & 0xffffffU; }
  [[nodiscard]] std::vector<Point> find(Region region, const std::function<bool(std::uint32_t)>& wanted) const;
  [[nodiscard]] std::vector<Point> find(Region region, std::uint32_t colour) const;
};

Point centre_of(const std::vector<Point>& points);

// Phasor's real window on a virtual screen of its own, 1280 × 720, with software OpenGL. Nothing here waits for a time:
// each action returns when the window has taken it in.
class Desktop {
 public:
  using Strings = std::vector<std::string>;

  // The program keeps its settings and autosaves in a folder of its own.
  explicit Desktop(const Strings& arguments, std::string working_folder = ".", Strings variables = {});
  // Fails the test if Dear ImGui has complained.
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  // Ends the program at once, as a crash would, and starts it again.
  void relaunch(const Strings& arguments);

  [[nodiscard]] WindowState state() const;
  [[nodiscard]] Screenshot screenshot() const;
  // These four are eventually() of the window's state, of its controls and of its picture.
  [[nodiscard]] bool becomes(const std::function<bool(const WindowState&)>& condition) const;
  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] bool lacks(const std::string& name) const;
  [[nodiscard]] bool shows(const std::function<bool(const Screenshot&)>& condition) const;
  // As WindowState::find(), once it is there and has come to rest. Throws if it does not come.
  [[nodiscard]] Region box(const std::string& name, const std::string& label = "") const;

  // To xdotool. Only this one does not wait for the window.
  void send(Strings arguments) const;
  void xdotool(const Strings& arguments) const;
  // One after another, as fast as fingers can, without a look at the window in between.
  void press(const Strings& keys) const;
  void type(const std::string& text) const;
  void move(Point to) const;
  void click(Point at) const;
  void click(const std::string& name, const std::string& label = "") const { click(box(name, label).centre()); }
  void drag(Point from, Point to) const;
  [[nodiscard]] bool keeps_a_file_ending(const std::string& ending, const std::string& holding = "") const;
  [[nodiscard]] Process& program() { return *program_; }

 private:
  TemporaryFolder folder_;
  Process server_;
  std::string display_;
  std::string working_folder_;
  Strings variables_;
  std::unique_ptr<Process> program_;
};

// Polls until `condition` holds, or a minute has passed.
bool eventually(const std::function<bool()>& condition);

}  // namespace phasor::test
