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

// Those, with the harmonics and the other frequencies that the scene's media make of them. They rise too.
std::vector<double> with_made_frequencies(const Scene& scene, std::vector<double> frequencies);

// The size of its Fourier transform for an amplitude of 1: at that frequency, or at its peak if that is zero.
double pulse_transform(const Signal& pulse, double frequency);

}  // namespace phasor::waves
