#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/scene/document/setup.h"

#include "sim/waves/monitors/curve.h"

// What passes between the window and the compute thread.
namespace phasor::engine {

struct Order {
  std::shared_ptr<const document::Setup> setup;
  int start = 0;                        // a new value begins at time zero
  double seconds = 0;                   // of playing since the last order
  int steps = 0;                        // single steps, back if negative
  std::optional<double> time{};         // to go to, on the timeline
  bool exact = false;                   // all of those seconds, however long they take
  bool dragging = false;                // so the frame must be quick
  bool light = false;                   // the theme
  picture::Size room{};                 // no run's picture may be larger
  Bounds part = picture::kWholeRegion;  // that is in view
  std::optional<Vec2> pointer{};
  std::optional<document::FractalRequest> fractal{};  // at the size of the room
  bool inset = false;
  picture::Pixel* pixels = nullptr;  // with room for each run's picture, one above the other
  bool on_device = false;

  [[nodiscard]] std::size_t most_pixels() const { return room.pixels() * setup->sides().size(); }
};

struct Plot {
  waves::Curve curve;
  std::vector<double> theory{};  // at each x, if a guide gives it
  double span = 0;               // if not zero, only so much of the end of x is shown
  std::vector<double> marks{};   // where checks' theory puts something, along x
};

struct CheckReading {
  std::string name;
  double measured = 0;
  bool steady = false;
};

struct Measurements {
  std::vector<Plot> plots;
  std::vector<CheckReading> checks;
  std::vector<std::string> problems;  // why some values are missing
};

// Of one run.
struct RunReport {
  std::shared_ptr<const Measurements> measured = std::make_shared<Measurements>();
  std::vector<picture::Stroke> arrows{};
  std::vector<Vec2> travellers{};   // where the moving sources are
  std::optional<double> pointed{};  // the out-of-plane field at the pointer
};

struct WaveReport {
  double time = 0;
  double earliest = 0;  // the timeline's ends
  double latest = 0;
  picture::Size cells;
  std::vector<RunReport> runs = std::vector<RunReport>(1);  // two while comparing
  std::vector<std::string> warnings;
  waves::Settling::State settling = waves::Settling::State::changing;
  double unsettled = 0;  // the share of the pattern that is still to change
};

struct Report {
  std::shared_ptr<const document::Setup> setup;
  picture::Size painted;    // zero if the last picture stands
  bool unfinished = false;  // another order would improve it
  std::string notice;
  bool failed = false;
  bool needs_rescue = false;  // it failed for want of memory or of a GPU
  bool saturated = false;     // the waves took all the time that they had, and may be past the picture by now
  WaveReport waves;
  picture::FractalPicture::Tally tally{};
};

}  // namespace phasor::engine
