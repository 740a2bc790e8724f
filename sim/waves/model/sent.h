#pragma once

#include <vector>

#include "sim/waves/model/scene.h"

// Which frequencies the sources send.
namespace phasor::waves {

// A pulse's spectral amplitude as a share of its peak. A continuous wave has 1 at its own frequency and 0 elsewhere.
double spectral_strength(const Signal& signal, double frequency);

// Rising: each tone, with its Doppler range, and samples over each pulse's band and over as much of the monitors' bands
// as a pulse reaches. It reads only the sources and the monitors, and is empty if there is no source.
std::vector<double> frequencies_in_use(const Scene& scene);

}  // namespace phasor::waves
