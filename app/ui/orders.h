#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/document/setup.h"
#include "render/picture_texture.h"
#include "sim/waves/monitors/curve.h"

// What passes between the window and the compute thread.
namespace phasor::ui {

struct Order {
  std::shared_ptr<const document::Setup> setup;
  int start = 0;       // a new value begins at time zero
  double seconds = 0;  // of playing since the last order
  int steps = 0;       // single steps
  picture::Size room;  // the picture may not be larger
  render::Loan loan;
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
};

struct WaveReport {
  double time = 0;
  picture::Size cells;
  std::shared_ptr<const Measurements> measured = std::make_shared<Measurements>();
  std::vector<picture::Stroke> arrows;
  std::vector<Vec2> travellers;  // where the moving sources are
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
  WaveReport waves;
};

}  // namespace phasor::ui
