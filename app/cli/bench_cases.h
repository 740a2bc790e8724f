#pragma once

#include <string>

#include "sim/core/processor.h"
#include "sim/picture/colour.h"
#include "sim/waves/scene.h"

// What `phasor bench` times. docs/speed.md gives the method.
namespace phasor::cli {

struct Comparison {
  std::string name;
  std::string unit;
  double value = 0;
  std::string baseline_name;
  double baseline = 0;
  double ratio = 0;  // how many times faster than the baseline
};

Comparison compare_waves(Processor& processor, picture::Size cells, waves::Polarization polarization);
// A screen, two flux lines and the intensity view, against the same scene without them.
Comparison compare_instruments(Processor& processor);
// From time zero until the double slit has settled, against the same steps of the textbook kernels.
Comparison compare_settling(Processor& processor);
Comparison compare_julia(Processor& gpu);

}  // namespace phasor::cli
