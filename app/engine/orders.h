#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/painter.h"
#include "app/scene/document/setup.h"

#include "app/figure/measured.h"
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
  picture::Size print{};  // of a picture for a figure, if one is wanted
  Bounds printed_part = picture::kWholeRegion;
};

using figure::Measurements;
using figure::Plot;
using figure::RunReport;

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
