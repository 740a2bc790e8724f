#pragma once

#include <memory>
#include "app/scene/document/setup.h"
#include "sim/waves/theory/checks/check.h"

namespace phasor::figure {

// What a run has to show, besides its picture.

// A probe's traces side by side, as a radar draws them.
struct Scan {
  double duration = 0;
  std::vector<std::vector<double>> traces;  // at each x, evenly in time; empty until its run has ended
};

struct Plot {
  waves::Curve curve;
  std::vector<double> theory{};  // at each x, if a guide gives it
  std::vector<double> marks{};   // where checks' theory puts something, along x
  waves::AxisShift shift{};      // so that it reads as its card does
  double speed = 0;              // that turns a frequency into a wavelength
  int probe = 0;                 // the monitor's id, if it can be listened to
  bool is_sweep = false;         // of a reading against a slider, whose value is the one mark
  bool is_shown = true;          // if not, only the picture draws from it
  std::optional<Scan> scan{};    // in place of the curve's values
};

struct CheckReading {
  std::string name;
  double measured = 0;
  bool steady = false;
  std::optional<waves::Column> column{};  // without its values, if the check is just one of them

  // With that column's unit, or else the check's.
  [[nodiscard]] std::string text(const waves::Check& check, double value) const;
};

struct Measurements {
  std::vector<Plot> plots;
  std::vector<CheckReading> checks;
  std::vector<std::string> problems;  // why some values are missing
};

struct RunReport {
  std::shared_ptr<const Measurements> measured = std::make_shared<Measurements>();
  std::vector<picture::Stroke> arrows{};
  picture::Matter matter{};
  std::vector<Vec2> travellers{};         // where the moving sources are
  std::optional<double> pointed{};        // the out-of-plane field at the pointer
  std::vector<picture::Pixel> printed{};  // its picture, if one was ordered for a figure
};

}  // namespace phasor::figure
