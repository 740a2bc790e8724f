#pragma once

#include <string>
#include <vector>

#include "sim/waves/solver/run.h"

namespace phasor::waves {

// What passes a flux line, at each frequency of its sums.
struct Flux {
  std::vector<double> power{};
  std::vector<double> noise{};  // what single precision may leave in each of those
  // These four are empty unless it measures a share. A share that means nothing is NaN.
  std::vector<double> share{};
  std::vector<double> share_noise{};
  std::vector<double> whole_noise{};  // of a share that is taken from 1
  std::string problem{};
};

Flux read_flux(const Run& run, const Monitor& monitor);

// The intensity that the sources' amplitudes stand for: at that frequency, or where each is strongest if it is zero.
double sent_intensity(const Scene& scene, const Harmonics& harmonics, double frequency = 0);

}  // namespace phasor::waves
