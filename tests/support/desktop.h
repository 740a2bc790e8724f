#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace phasor::test {

struct Point {
  int x = 0;
  int y = 0;
};

struct Region {
  Point low;
  Point high;
};

constexpr Region kPanel{{935, 45}, {1280, 670}};
constexpr std::uint32_t kAccent = 0x4fd1c0;

struct Screenshot {
  int width = 0;
  std::vector<std::uint32_t> pixels;  // 0xRRGGBB

  [[nodiscard]] std::uint32_t at(Point point) const { return pixels.at(point.y * width + point.x) & 0xffffffU; }
  [[nodiscard]] std::vector<Point> find(Region region, const std::function<bool(std::uint32_t)>& wanted) const;
  [[nodiscard]] std::vector<Point> find(Region region, std::uint32_t colour) const;
};

Point centre_of(const std::vector<Point>& points);

// Phasor's real window on a virtual screen of its own, 1280 × 720, with software OpenGL.
class Desktop {
 public:
  // The program keeps its settings and autosaves in a folder of its own.
  explicit Desktop(const std::vector<std::string>& arguments, std::string working_folder = ".");
  // Fails the test if Dear ImGui has complained.
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  // Ends the program at once, as a crash would, and starts it again.
  void relaunch(const std::vector<std::string>& arguments);

  [[nodiscard]] Screenshot screenshot() const;
  // Polls the screen until `condition` holds, or half a minute has passed.
  bool shows(const std::function<bool(const Screenshot&)>& condition) const;
  void xdotool(const std::vector<std::string>& arguments) const;
  void move(Point to) const;
  void click(Point at) const;
  void drag(Point from, Point to) const;
  [[nodiscard]] bool keeps_a_file_ending(const std::string& ending) const;
  [[nodiscard]] Process& program() { return *program_; }

 private:
  TemporaryFolder folder_;
  Process server_;
  std::string display_;
  std::string working_folder_;
  std::unique_ptr<Process> program_;
};

bool eventually(const std::function<bool()>& condition);

}  // namespace phasor::test
