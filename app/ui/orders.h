#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/document/setup.h"
#include "render/picture_texture.h"
#include "sim/waves/curve.h"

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

struct WaveReport {
  double time = 0;
  picture::Size cells;
  std::vector<waves::Curve> curves;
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
