#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/painter.h"
#include "app/scene/document/setup.h"

#include "sim/waves/monitors/curve.h"

// What passes between the window and the wave player.
namespace phasor::engine {

struct WaveOrder {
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
};

struct Plot {
  waves::Curve curve;
  std::vector<double> theory{};  // at each x, if a guide gives it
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

struct WaveReport : Painting {
  bool saturated = false;  // the waves took all the time that they had, and may be past the picture by now
  double time = 0;
  double earliest = 0;  // the timeline's ends
  double latest = 0;
  picture::Size cells{};
  std::vector<RunReport> runs = std::vector<RunReport>(1);  // two while comparing
  std::vector<std::string> warnings{};
  waves::Settling::State settling = waves::Settling::State::changing;
  double unsettled = 0;  // the share of the pattern that is still to change
};

}  // namespace phasor::engine
